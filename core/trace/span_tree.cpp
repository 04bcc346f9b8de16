#include "trace/span_tree.h"

#include <algorithm>
#include <ranges>

namespace flamelet {
namespace {

TraceSummary recordedSummary(const SpanForest& forest, TraceId trace) {
  const Traces& traces = *forest.traces;
  TraceSummary summary{.id = trace, .root = kNone<SpanId>};
  Interval extent{.from = INT64_MAX, .to = 0};
  for (const SpanId span : forest.spansByTrace[indexOf(trace)]) {
    ++summary.spans;
    summary.errors += traces.spans.isError[span];
    summary.skewed += isSkewed(forest, span) ? 1 : 0;
    if (forest.parent[span] == kNone<SpanId> &&
        (summary.root == kNone<SpanId> || durationOf(traces, span) > durationOf(traces, summary.root)))
      summary.root = span;
    if (traces.spans.startNs[span] == kNoTime) continue;
    extent = {.from = std::min(extent.from, traces.spans.startNs[span]),
              .to = std::max(extent.to, traces.spans.endNs[span])};
  }
  if (extent.from > extent.to) return summary;
  summary.startNs = extent.from;
  summary.durationNs = extent.length();
  return summary;
}

void listDepthFirst(const SpanForest& forest, SpanTree& tree) {
  const auto isRoot = [&](SpanId span) { return forest.parent[span] == kNone<SpanId>; };
  std::vector<SpanId> roots;
  std::ranges::copy_if(forest.spansByTrace[indexOf(tree.summary.id)], std::back_inserter(roots), isRoot);
  sortByStart(*forest.traces, roots);

  std::vector<std::pair<SpanId, NodeId>> pending = {{kNone<SpanId>, kRoot<NodeId>}};
  while (!pending.empty()) {
    const auto [span, parent] = pending.back();
    pending.pop_back();
    tree.span.add(span);
    const NodeId node = tree.parent.add(parent);
    tree.end.add(idAt<NodeId>(tree.parent.size()));
    if (span == tree.summary.root) tree.longestRoot = node;
    const std::span<const SpanId> children = span == kNone<SpanId> ? roots : forest.children[indexOf(span)];
    for (const SpanId child : children | std::views::reverse) pending.emplace_back(child, node);
  }
  for (const NodeId node : childrenFirst(tree.parent))
    tree.end[tree.parent[node]] = std::max(tree.end[tree.parent[node]], tree.end[node]);
}

// Centres a child in its parent, assuming equal latency both ways. A consumer span is not awaited, so it is only kept
// from starting early.
int64_t shiftInto(Interval parent, Interval child, SpanKind kind) {
  const int64_t slack = kind == SpanKind::Consumer ? 0 : std::max<int64_t>(parent.length() - child.length(), 0);
  return parent.from + (slack / 2) - child.from;
}

// Spans under a moved one in the same service share its clock, and move with it. Late children are left alone:
// they may well be asynchronous.
void correctSkew(SpanTree& tree) {
  Column<NodeId, int64_t> shifts(tree.parent.size());
  Interval extent{.from = INT64_MAX, .to = INT64_MIN};
  for (const NodeId node : parentsFirst(tree.parent)) {
    const NodeId parent = tree.parent[node];
    Interval& own = tree.times[node];
    if (parent != kRoot<NodeId> && tree.service(parent) == tree.service(node)) {
      shifts[node] = shifts[parent];
    } else if (tree.isTimed(parent) && tree.isTimed(node) && own.from < tree.times[parent].from) {
      shifts[node] = shiftInto(tree.times[parent], own, tree.traces->spans.kind[tree.span[node]]);
    }
    if (!tree.isTimed(node)) continue;
    // Times that are far from any real date could otherwise be moved past the largest integer.
    shifts[node] = std::min(shifts[node], INT64_MAX - tree.summary.startNs - own.to);
    own = {.from = own.from + shifts[node], .to = own.to + shifts[node]};
    extent = {.from = std::min(extent.from, own.from), .to = std::max(extent.to, own.to)};
  }
  for (Interval& times : tree.times) times = {.from = times.from - extent.from, .to = times.to - extent.from};
  tree.summary.startNs += extent.from;
  tree.summary.durationNs = extent.length();
}

} // namespace

SpanTree spanTree(const SpanForest& forest, TraceId trace, Clocks clocks) {
  SpanTree tree{.traces = forest.traces, .summary = recordedSummary(forest, trace)};
  listDepthFirst(forest, tree);
  const auto& spans = forest.traces->spans;
  tree.times.resize(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (!tree.isTimed(node)) continue;
    tree.times[node] = {.from = spans.startNs[tree.span[node]] - tree.summary.startNs,
                        .to = spans.endNs[tree.span[node]] - tree.summary.startNs};
  }
  if (clocks == Clocks::Corrected && tree.summary.skewed > 0) correctSkew(tree);
  tree.times[kRoot<NodeId>] = {.from = 0, .to = tree.summary.durationNs.value_or(0)};
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (!tree.isTimed(node)) tree.times[node] = tree.times[tree.parent[node]];
  }
  return tree;
}

TraceSummary summaryOf(const SpanForest& forest, TraceId trace, Clocks clocks) {
  const TraceSummary recorded = recordedSummary(forest, trace);
  return clocks == Clocks::Corrected && recorded.skewed > 0 ? spanTree(forest, trace, clocks).summary : recorded;
}

} // namespace flamelet
