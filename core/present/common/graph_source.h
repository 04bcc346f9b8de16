#pragma once

#include "layout/navigation.h"
#include "present/common/pane_replies.h"
#include "query/search.h"
#include "state/view_state.h"

namespace flamelet {

// Bits that tell the painter how to draw a box.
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
  static constexpr uint16_t kSampled = 1U << 9U;
  static constexpr uint16_t kCollapsed = 1U << 10U;
  static constexpr uint16_t kExpanded = 1U << 11U;

  // The shell's name for each bit, from the lowest.
  static constexpr auto kNames =
      std::to_array<std::string_view>({"merged", "hit", "kernel", "jit", "inlined", "negative", "error", "untimed",
                                       "skewed", "sampled", "collapsed", "expanded"});
};

struct BoxStyle {
  uint32_t group = UINT32_MAX; // boxes of one function, or of one service, share it
  uint8_t color = kNeutralColor;
  uint16_t marks = 0;
};

struct Caption {
  std::string name;
  std::string briefName;
  std::string note;
};

enum class CardDetail : uint8_t { Tooltip, Full };

struct TableQuery {
  TableKind kind = TableKind::Functions;
  Sort sort;
  Window window;
  std::optional<uint32_t> selectedGroup;
  NodeId selectedNode = kNone<NodeId>;
  size_t first = 0;
  size_t count = 0;
};

// Facts about a graph that do not depend on zoom, search or selection.
struct Overview {
  std::string subject; // the name of the metric, or the id of the trace
  std::vector<Entry> facts;
  std::string notice;
  std::optional<Interval> axis; // only where x is time
  double whole = 0;             // the denominator of percentages
};

// Ticks at round times within the window, about `most` at most.
std::vector<AxisTick> ticksOn(Interval axis, Window window, double most);

// What a pane draws: a tree, its layout, and the text for its nodes. Profiles and traces each implement it.
class GraphSource {
public:
  virtual ~GraphSource() = default;

  virtual const Overview& overview() const = 0;
  virtual NodeId parentOf(NodeId node) const = 0;
  virtual Layout& layout(Order order) = 0;

  virtual void apply(const ViewState& /*state*/) {}
  // These add the members that only this kind of source has.
  virtual void describe(PaneInfo& /*info*/) const {}
  virtual void annotate(const std::vector<Box>& /*boxes*/, const Viewport& /*viewport*/, Annotations& /*notes*/) {}

  virtual std::vector<AxisTick> ticks(Window window, double most) const {
    return ticksOn(overview().axis.value_or(Interval{}), window, most);
  }
  virtual std::vector<AxisGap> squeezedGaps(Window /*window*/) const { return {}; }

  // The node that does the most work itself.
  virtual NodeId hottest() = 0;
  // The first frame of the chain that the node is in, collapsed or not; kNone if it is in none.
  virtual NodeId headOfChain(NodeId /*node*/) const { return kNone<NodeId>; }

  virtual Path pathOf(NodeId node) const = 0;
  // kNone if there is no such node.
  virtual NodeId nodeAt(const Path& path) = 0;

  virtual BoxStyle styleOf(std::span<const NodeId> nodes) = 0;
  virtual Caption captionOf(NodeId node) const = 0;
  virtual Card cardOf(NodeId node, CardDetail detail) = 0;
  virtual Card cardOfMerged(std::span<const NodeId> nodes) const = 0;
  virtual size_t countOfMerged(std::span<const NodeId> nodes) const { return nodes.size(); }
  // These differ from the node's own for a box that stands for a chain.
  virtual Caption captionOfBox(NodeId node) { return captionOf(node); }
  virtual Card tooltipOfBox(NodeId node) { return cardOf(node, CardDetail::Tooltip); }

  struct FunctionCard {
    uint32_t group;
    Card card;
  };
  virtual std::optional<FunctionCard> cardOfFunction(std::string_view /*name*/) { return std::nullopt; }

  virtual std::optional<Hits> search(const Search& search) = 0;
  // The percentage of the whole that the hits cover.
  virtual std::string shareOf(const Hits& hits) const { return figureOf(hits.covered, "", overview().whole).share; }
  // A box that stands for frames too narrow to draw shows their hits.
  virtual bool showsHit(const Box& box, const Hits& hits) {
    return std::ranges::any_of(
        box.nodes, [&](NodeId node) { return (box.hidesDescendants ? hits.inSubtree[node] : hits.isHit[node]) != 0; });
  }
  virtual NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) { return hitAt(layout, hits, index); }

  virtual TablePage table(const TableQuery& query) = 0;
  // Opens or closes a row of a tree. It takes a path and not an index, since the rows may have moved after the click.
  virtual void toggleRow(TableKind kind, const Path& path) = 0;
  virtual void openAllRows(TableKind /*kind*/, bool /*areOpen*/) {}
};

} // namespace flamelet
