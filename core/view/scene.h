#pragma once

#include "layout/navigation.h"
#include "query/search.h"
#include "view/display.h"
#include "view/view_state.h"

namespace flamelet {

// Bits that tell the painter how to draw a box; web/engine/replies.ts has the twin.
struct Mark {
  static constexpr uint16_t kMerged = 1U << 0U;
  static constexpr uint16_t kHit = 1U << 1U;
  static constexpr uint16_t kKernel = 1U << 2U;
  static constexpr uint16_t kJit = 1U << 3U;
  static constexpr uint16_t kInlined = 1U << 4U;
  static constexpr uint16_t kNegative = 1U << 5U;
  static constexpr uint16_t kError = 1U << 6U;
  static constexpr uint16_t kUntimed = 1U << 7U;
};

struct Look {
  uint32_t group = UINT32_MAX; // boxes of one function, or of one service, share it
  uint8_t color = kNeutralColor;
  uint16_t marks = 0;
};

struct Caption {
  std::string name;
  std::string briefName;
  std::string note;
};

enum class Depth : uint8_t { Tooltip, Full };

struct TableQuery {
  Sort sort;
  bool isTree = false;
  std::optional<uint32_t> selectedGroup;
  NodeId selectedNode = kNone<NodeId>;
  size_t first = 0;
  size_t count = 0;
};

// What is said about the picture as a whole.
struct Overview {
  std::string subject; // the name of the metric, or the id of the trace
  std::vector<Entry> facts;
  std::vector<LegendEntry> legend;
  std::string notice;
  std::optional<int64_t> durationNs; // only where x is time
  double whole = 0;                  // what shares are shares of
};

// A tree, its layout, and the words for its nodes: all that differs between a profile and a trace.
class Scene {
public:
  virtual ~Scene() = default;

  virtual const Overview& overview() const = 0;
  virtual const Column<NodeId, NodeId>& parents() const = 0;
  virtual Layout& layout(Order order) = 0;

  virtual Path pathOf(NodeId node) const = 0;
  // kNone if there is no such node.
  virtual NodeId nodeAt(const Path& path) = 0;

  virtual Look lookOf(std::span<const NodeId> nodes) = 0;
  virtual Caption captionOf(NodeId node) const = 0;
  virtual Card cardOf(NodeId node, Depth depth) = 0;
  virtual Card cardOfMerged(std::span<const NodeId> nodes) const = 0;

  struct FunctionCard {
    uint32_t group;
    Card card;
  };
  virtual std::optional<FunctionCard> cardOfFunction(std::string_view /*name*/) { return std::nullopt; }

  // An empty matcher ends the search.
  virtual std::optional<Hits> search(const Matcher& matches) = 0;
  // A box that stands for frames too narrow to draw shows their hits.
  virtual bool showsHit(const Box& box, const Hits& hits) const {
    return std::ranges::any_of(
        box.nodes, [&](NodeId node) { return (box.hidesDescendants ? hits.inSubtree[node] : hits.isHit[node]) != 0; });
  }
  virtual NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) { return hitAt(layout, hits, index); }

  virtual TablePage table(const TableQuery& query) = 0;
  // Opens or closes a row of a tree.
  virtual void toggleRow(size_t /*row*/) {}
};

} // namespace flamelet
