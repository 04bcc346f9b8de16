#include "query/call_runs.h"

#include "base/sort.h"

namespace flamelet {
namespace {

class RunBuilder {
public:
  RunBuilder(const QueryResult* result, CallRuns* runs)
      : result_(result), runs_(runs), depths_(result->tree.parent.size()) {
    for (const NodeId node : parentsFirst(result->tree.parent)) depths_[node] = depths_[result->tree.parent[node]] + 1;
  }

  NodeId addRun(NodeId parent, NodeId call, Interval time, SampleId sample) {
    runs_->call.add(call);
    runs_->time.add(time);
    runs_->firstSample.add(sample);
    runs_->self.add(0);
    return runs_->parent.add(parent);
  }

  void beginLane(SampleId first) {
    const Interval whole = runs_->time[kRoot<NodeId>];
    open_ = {addRun(kRoot<NodeId>, kRoot<NodeId>, whole, first)};
    end_ = whole.from;
  }

  // Moves or stretches a sample minimally if it would overlap the previous one or have no width.
  void add(SampleId sample, Interval time, int64_t longestPause) {
    pauseUntil(time.from);
    if (time.from - end_ > longestPause) closeFrom(1);
    time.from = std::max(time.from, end_);
    NodeId call = result_->tree.nodeOfStack[result_->stacks.ofSample[sample]];
    for (; depths_[call] >= open_.size() || runs_->call[open_[depths_[call]]] != call;
         call = result_->tree.parent[call])
      entered_.push_back(call);
    closeFrom(depths_[call] + 1);
    for (; !entered_.empty(); entered_.pop_back()) open_.push_back(addRun(open_.back(), entered_.back(), time, sample));
    runs_->self[open_.back()] += result_->metric.values[sample];
    runs_->ofSample[sample] = open_.back();
    end_ = std::max(time.to, time.from + 1);
  }

  void endLane() {
    closeFrom(1);
    pauseUntil(runs_->time[kRoot<NodeId>].to);
  }

private:
  void pauseUntil(int64_t time) {
    if (time > end_) runs_->pauses[open_.front()].push_back({.from = end_, .to = time});
  }

  void closeFrom(size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) runs_->time[open_.back()].to = end_;
  }

  const QueryResult* result_;
  CallRuns* runs_;
  Column<NodeId, uint32_t> depths_;
  std::vector<NodeId> open_; // by depth, from the lane
  std::vector<NodeId> entered_;
  int64_t end_ = 0;
};

struct LaneSamples {
  double weight = 0; // of its thread
  bool isOfGc = false;
  std::vector<SampleId> samples; // those that are filtered out too
};

// The busiest thread first. V8 gives its garbage collector no callers, so each collection would cut every call that it
// interrupts; it gets a lane above its thread's.
std::vector<LaneSamples> samplesByLane(const QueryResult& result, const Lanes& threads, const auto& isShown) {
  const GroupId gc =
      result.profile->chronology == Chronology::Clock ? result.grouping.find("(garbage collector)") : kNone<GroupId>;
  std::vector<LaneSamples> lanes(2 * threads.names.size());
  for (const SampleId sample : result.metric.values.ids()) {
    const StackId stack = result.stacks.ofSample[sample];
    const bool isOfGc =
        isShown(sample) && result.stacks.group[stack] == gc && result.stacks.parent[stack] == kRoot<StackId>;
    const size_t first = size_t{2} * threads.ofSample[sample];
    lanes[first].isOfGc = true;
    lanes[first + (isOfGc ? 0 : 1)].samples.push_back(sample);
    if (isShown(sample)) lanes[first + 1].weight = lanes[first].weight += std::abs(result.metric.values[sample]);
  }
  sortStably(lanes, {}, [](const LaneSamples& lane) { return -lane.weight; });
  return lanes;
}

} // namespace

CallRuns callRunsOf(const QueryResult& result, const TimeAxis& axis, AxisPart shown) {
  constexpr double kSteps = 1e15;
  constexpr double kLongestTime = 8e18;
  constexpr int64_t kPausesInAxis = 12;
  constexpr int64_t kLongestPauseNs = 1'000'000'000;
  const SampleValues& values = result.metric.values;
  const double scale = axis.isTime() && shown.to < kLongestTime ? 1 : std::min(kSteps / shown.to, 1e300);
  const auto timeOf = [&](AxisPart stretch) {
    const auto step = [&](double at) { return std::llround(std::clamp(at, shown.from, shown.to) * scale); };
    return Interval{.from = step(stretch.from), .to = step(stretch.to)};
  };
  const auto isShown = [&](SampleId sample) {
    return values[sample] != 0 && result.tree.nodeOfStack[result.stacks.ofSample[sample]] != kNone<NodeId>;
  };

  CallRuns runs{.ofSample = Column<SampleId, NodeId>(values.size(), kNone<NodeId>), .lanes = lanesOf(*result.profile)};
  std::vector<LaneSamples> lanes = samplesByLane(result, runs.lanes, isShown);

  RunBuilder builder(&result, &runs);
  builder.addRun(kRoot<NodeId>, kRoot<NodeId>, timeOf(shown), kNone<SampleId>);
  // A measured call has a known end, so only a profiler's ticks are joined.
  const bool areTicks = result.profile->chronology == Chronology::Clock && result.metric.kind == MetricKind::Sampled;
  const int64_t longestPause = areTicks ? std::min(timeOf(shown).length() / kPausesInAxis, kLongestPauseNs) : 0;
  for (auto& [weight, isOfGc, samples] : lanes) {
    if (std::ranges::none_of(samples, isShown)) continue;
    if (isOfGc) runs.gcLanes.push_back(idAt<NodeId>(runs.parent.size()));
    sortStably(samples, {}, [&](SampleId sample) { return axis.of(sample).from; });
    builder.beginLane(*std::ranges::find_if(samples, isShown));
    // While a sample that is filtered out was taken, the thread was not paused.
    bool followsHidden = false;
    for (const SampleId sample : samples) {
      if (isShown(sample)) builder.add(sample, timeOf(axis.of(sample)), followsHidden || isOfGc ? 0 : longestPause);
      followsHidden = !isShown(sample);
    }
    builder.endLane();
  }
  runs.total = subtreeSums(runs.parent, runs.self);
  return runs;
}

} // namespace flamelet
