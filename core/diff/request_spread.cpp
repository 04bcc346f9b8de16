#include "diff/request_spread.h"

#include "query/function_table.h"

namespace flamelet {
namespace {

// Sums of one function's values, taken a request at a time. A request's samples are neighbours.
struct Moments {
  TraceId trace = kNone<TraceId>;
  double open = 0;
  double sum = 0;
  double squares = 0;

  void add(TraceId owner, double value) {
    if (std::exchange(trace, owner) != owner) close();
    open += value;
  }
  void close() {
    sum += open;
    squares += open * open;
    open = 0;
  }
};

struct SideMoments {
  Column<GroupId, Moments> totals;
  Column<GroupId, Moments> selfs;
};

SideMoments momentsOf(const Analysis& analysis, const Metric& side, const Column<NodeId, uint8_t>& isOutermost) {
  const CallTree& tree = analysis.tree;
  const auto& traces = analysis.profile->samples.trace;
  const size_t groups = analysis.grouping.names.size();
  SideMoments moments{.totals = Column<GroupId, Moments>(groups), .selfs = Column<GroupId, Moments>(groups)};
  // Only the nodes that a request touches are summed, so that the work does not grow with the depth or the tree.
  Column<NodeId, double> totals(tree.parent.size());
  Column<NodeId, TraceId> touchedBy(tree.parent.size(), kNone<TraceId>);
  std::vector<NodeId> touched; // each after its parent
  const auto closeRequest = [&] {
    for (; !touched.empty(); touched.pop_back()) {
      const NodeId node = touched.back();
      if (isOutermost[node] != 0 || node == kRoot<NodeId>)
        moments.totals[tree.group[node]].add(touchedBy[node], totals[node]);
      const double total = std::exchange(totals[node], 0);
      if (node != kRoot<NodeId>) totals[tree.parent[node]] += total;
    }
  };
  for (const SampleId sample : side.values.ids()) {
    if (side.values[sample] == 0) continue;
    const TraceId trace = traces[sample];
    if (touchedBy[kRoot<NodeId>] != trace) closeRequest();
    const NodeId leaf = tree.nodeOfStack[analysis.stacks.ofSample[sample]];
    const auto before = std::ssize(touched);
    for (NodeId node = leaf; touchedBy[node] != trace; node = tree.parent[node]) {
      touchedBy[node] = trace;
      touched.push_back(node);
    }
    std::reverse(touched.begin() + before, touched.end());
    totals[leaf] += side.values[sample];
    moments.selfs[tree.group[leaf]].add(trace, side.values[sample]);
  }
  closeRequest();
  return moments;
}

RequestSpread spreadOf(Moments base, Moments next, Pair requests, double scale) {
  base.close();
  next.close();
  const double size = (next.sum + (scale * base.sum)) / 2;
  if (size <= 0) return {};
  const double deviations =
      base.squares - (base.sum * base.sum / requests.base) + next.squares - (next.sum * next.sum / requests.next);
  const double ofOne = std::max(deviations, 0.0) / (requests.base + requests.next - 2);
  return {.variancePerValue = ofOne * (requests.next + (scale * scale * requests.base)) / size,
          .usualValue = (base.squares + next.squares) / (base.sum + next.sum)};
}

} // namespace

Pair countRequests(const Analysis& analysis) {
  const auto count = [&](const SampleFlags& isChosen) {
    double requests = 0;
    TraceId last = kNone<TraceId>;
    for (const SampleId sample : isChosen.ids()) {
      const TraceId trace = analysis.profile->samples.trace[sample];
      if (isChosen[sample] != 0 && std::exchange(last, trace) != trace) ++requests;
    }
    return requests;
  };
  return {.base = count(analysis.isInBase), .next = count(analysis.isChosen)};
}

void measureRequestSpread(const Analysis& analysis, const Metric& base, NoiseModel& model) {
  const Pair requests = countRequests(analysis);
  if (requests.base == 0 || requests.next == 0 || requests.base + requests.next < 3) return;
  const Column<NodeId, uint8_t> isOutermost = outermostCalls(analysis.tree, analysis.grouping.names.size());
  const SideMoments before = momentsOf(analysis, base, isOutermost);
  const SideMoments after = momentsOf(analysis, analysis.metric, isOutermost);
  for (const GroupId group : before.totals.ids()) {
    model.totalsByRequest.add(spreadOf(before.totals[group], after.totals[group], requests, model.scale));
    model.selfsByRequest.add(spreadOf(before.selfs[group], after.selfs[group], requests, model.scale));
  }
  model.degreesOfFreedom = requests.base + requests.next - 2;
}

} // namespace flamelet
