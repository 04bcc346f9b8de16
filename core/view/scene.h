#pragma once

#include "layout/navigation.h"
#include "query/search.h"
#include "state/view_state.h"
#include "view/display.h"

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
  static constexpr uint16_t kSkewed = 1U << 8U;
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

enum class TableKind : uint8_t { Functions, Tree, Waterfall, Spans, Traces, Services };

struct TableQuery {
  TableKind kind = TableKind::Functions;
  Sort sort;
  Window window;
  std::optional<uint32_t> selectedGroup;
  NodeId selectedNode = kNone<NodeId>;
  size_t first = 0;
  size_t count = 0;
};

// What is said about the picture as a whole.
struct Overview {
  std::string subject; // the name of the metric, or the id of the trace
  std::vector<Entry> facts;
  std::string notice;
  std::optional<Interval> axis; // only where x is time
  double whole = 0;             // what shares are shares of
};

// At most about this many round times in a part of an axis.
std::vector<AxisTick> ticksOn(Interval axis, Window window, double most);

// A tree, its layout, and the words for its nodes: all that differs between a profile and a trace.
class Scene {
public:
  virtual ~Scene() = default;

  virtual const Overview& overview() const = 0;
  virtual const Column<NodeId, NodeId>& parents() const = 0;
  virtual Layout& layout(Order order) = 0;

  // Takes what else it needs from a state, and writes what else there is to say of the scene or of a picture of it.
  virtual void apply(const ViewState& /*state*/, JsonWriter& /*json*/) {}
  virtual void annotateZoom(Window /*window*/, JsonWriter& /*json*/) const {}
  virtual void annotate(const std::vector<Box>& /*boxes*/, const Viewport& /*viewport*/, JsonWriter& /*json*/) {}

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

  virtual std::optional<Hits> search(const Search& search) = 0;
  // A box that stands for frames too narrow to draw shows their hits.
  virtual bool showsHit(const Box& box, const Hits& hits) const {
    return std::ranges::any_of(
        box.nodes, [&](NodeId node) { return (box.hidesDescendants ? hits.inSubtree[node] : hits.isHit[node]) != 0; });
  }
  virtual NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) { return hitAt(layout, hits, index); }

  virtual TablePage table(const TableQuery& query) = 0;
  // Opens or closes a row of a tree.
  virtual void toggleRow(TableKind kind, size_t row) = 0;
  virtual void openAllRows(TableKind /*kind*/, bool /*areOpen*/) {}
};

} // namespace flamelet
