#pragma once

#include "base/interval.h"
#include "trace/span_forest.h"

namespace flamelet {

enum class Clocks : uint8_t { AsRecorded, Corrected };

struct TraceSummary {
  TraceId id{};
  SpanId root{}; // the longest, if there are several
  int64_t startNs = kNoTime;
  std::optional<int64_t> durationNs;
  uint32_t spans = 0;
  uint32_t errors = 0;
  uint32_t skewed = 0; // as recorded
};

// One trace in depth-first order, siblings by their start, so a subtree is a range of nodes. The root node is not a
// span: its children are the trace's root spans, and its times cover the whole trace.
struct SpanTree {
  const Traces* traces = nullptr;
  TraceSummary summary;
  Column<NodeId, NodeId> parent;
  Column<NodeId, SpanId> span;
  Column<NodeId, NodeId> end; // one past the last node of the subtree
  // From the trace's start. A span without times borrows its parent's, so that it can be seen and chosen.
  Column<NodeId, Interval> times;
  NodeId longestRoot{};

  bool isTimed(NodeId node) const { return node != kRoot<NodeId> && traces->spans.startNs[span[node]] != kNoTime; }
  bool runs(NodeId node) const { return isTimed(node) && times[node].length() > 0; }
  bool isError(NodeId node) const { return node != kRoot<NodeId> && traces->spans.isError[span[node]] != 0; }
  StringId service(NodeId node) const { return serviceOf(*traces, span[node]); }
  std::string_view name(NodeId node) const { return traces->strings[traces->spans.name[span[node]]]; }
  std::string title(NodeId node) const { return titleOf(*traces, span[node]); }
  // How far the correction of clocks has moved a timed span.
  int64_t shift(NodeId node) const { return summary.startNs + times[node].from - traces->spans.startNs[span[node]]; }

  void eachChild(NodeId node, const std::invocable<NodeId> auto& visit) const {
    for (auto child = idAt<NodeId>(indexOf(node) + 1); child < end[node]; child = end[child]) visit(child);
  }
};

// Takes time in proportion to the trace, not the file. Requires a trace with at least one span.
SpanTree spanTree(const SpanForest& forest, TraceId trace, Clocks clocks);

// The same summary as `spanTree` gives. It builds the tree only if there is skew to correct.
TraceSummary summaryOf(const SpanForest& forest, TraceId trace, Clocks clocks);

} // namespace flamelet
