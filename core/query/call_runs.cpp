#include "query/call_runs.h"

#include "base/sort.h"

namespace flamelet {
namespace {

struct LaneSamples {
  double weight = 0; // of its thread
  bool isOfGc = false;
  PlainVector<SampleId> samples; // those that are filtered out too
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

CallRuns::CallRuns(const QueryResult* result, const TimeAxis& axis, AxisPart shown)
    : result_(result), ancestry_(result->tree.parent) {
  constexpr double kFinest = 1e15;
  constexpr double kLongestTime = 8e18;
  constexpr int64_t kPausesInAxis = 12;
  constexpr int64_t kLongestPauseNs = 1'000'000'000;
  const SampleValues& values = result->metric.values;
  const double scale = axis.isTime() && shown.to < kLongestTime ? 1 : std::min(kFinest / shown.to, 1e300);
  const auto timeOf = [&](AxisPart stretch) {
    const auto scaled = [&](double at) { return std::llround(std::clamp(at, shown.from, shown.to) * scale); };
    return Interval{.from = scaled(stretch.from), .to = scaled(stretch.to)};
  };
  const auto isShown = [&](SampleId sample) {
    return values[sample] != 0 && result->tree.nodeOfStack[result->stacks.ofSample[sample]] != kNone<NodeId>;
  };
  whole_ = timeOf(shown);
  const Lanes threads = lanesOf(*result->profile);
  const size_t count = std::ranges::count_if(values, [](double value) { return value != 0; });
  steps_.reserve(count);
  times_.reserve(count);
  // A measured call has a known end, so only a profiler's ticks are joined.
  const bool areTicks = result->profile->chronology == Chronology::Clock && result->metric.kind == MetricKind::Sampled;
  const int64_t longestPause = areTicks ? std::min(whole_.length() / kPausesInAxis, kLongestPauseNs) : 0;
  for (auto& [weight, isOfGc, samples] : samplesByLane(*result, threads, isShown)) {
    if (std::ranges::none_of(samples, isShown)) continue;
    sortStably(samples, {}, [&](SampleId sample) { return axis.of(sample).from; });
    lanes_.push_back({.first = steps_.size(), .name = threads.names[threads.ofSample[samples[0]]], .isOfGc = isOfGc});
    // While a sample that is filtered out was taken, the thread was not paused.
    bool followsHidden = false;
    for (const SampleId sample : samples) {
      if (isShown(sample)) addStep(sample, timeOf(axis.of(sample)), followsHidden || isOfGc ? 0 : longestPause);
      followsHidden = !isShown(sample);
    }
    lanes_.back().end = steps_.size();
    if (times_.back().to < whole_.to) lanes_.back().pauses.push_back({.from = times_.back().to, .to = whole_.to});
  }
  numberRuns();
  blocks_ = {steps_.size(), [&](size_t step) { return blockAt(step); }};
}

// Moves or stretches a sample minimally if it would overlap the previous one or have no width.
void CallRuns::addStep(SampleId sample, Interval time, int64_t longestPause) {
  Lane& lane = lanes_.back();
  const size_t step = steps_.size();
  const int64_t end = step == lane.first ? whole_.from : times_.back().to;
  if (time.from > end) lane.pauses.push_back({.from = end, .to = time.from});
  steps_.push_back({.sample = sample, .continued = step == lane.first ? 0U : 1U});
  if (step != lane.first && time.from - end <= longestPause)
    steps_.back().continued += ancestry_.depthOf(ancestry_.commonAncestor(leafAt(step - 1), leafAt(step)));
  steps_.back().levels = ancestry_.depthOf(leafAt(step)) + 1;
  lane.levels = std::max(lane.levels, levelsAt(step));
  time.from = std::max(time.from, end);
  times_.push_back({.from = time.from, .to = std::max(time.to, time.from + 1)});
}

void CallRuns::numberRuns() {
  uint64_t next = 1;
  firstNodes_.reserve(steps_.size());
  for (const Step& step : steps_) firstNodes_.push_back(std::exchange(next, next + step.levels - step.continued));
  isTooLarge_ = next >= indexOf(kNone<NodeId>);
  if (!isTooLarge_) return;
  lanes_.clear();
  steps_ = {};
}

const CallRuns::Lane& CallRuns::laneOf(size_t step) const {
  return *std::ranges::upper_bound(lanes_, step, {}, &Lane::end);
}

std::optional<size_t> CallRuns::stepOf(SampleId sample) const {
  const Step* const found = std::ranges::find(steps_, sample, &Step::sample);
  return found == steps_.end() ? std::nullopt : std::optional<size_t>(found - steps_.begin());
}

CallRuns::Run CallRuns::runOf(NodeId node) const {
  const auto hasBegun = [&](size_t step) { return firstNodes_[step] <= indexOf(node); };
  const size_t step = lastFound_ = endOfRun(hasBegun(lastFound_) ? lastFound_ : 0, steps_.size(), hasBegun) - 1;
  return {.first = step, .level = indexOf(node) - firstNodes_[step] + continuedAt(step)};
}

CallRuns::Run CallRuns::runAround(size_t step, uint32_t level) const {
  return {.first = blocks_.last(
              step + 1, [&](const Block& block) { return block.leastContinued <= level; },
              [&](size_t at) { return continuedAt(at) <= level; }),
          .level = level};
}

size_t CallRuns::nextWithLevel(size_t step, size_t end, uint32_t level) const {
  return blocks_.first(
      step, end, [&](const Block& block) { return block.mostLevels > level; },
      [&](size_t at) { return levelsAt(at) > level; });
}

CallRuns::Run CallRuns::lastBefore(size_t step, uint32_t level) const {
  return runAround(blocks_.last(
                       step, [&](const Block& block) { return block.mostLevels > level; },
                       [&](size_t at) { return levelsAt(at) > level; }),
                   level);
}

size_t CallRuns::endOf(Run run) const {
  return blocks_.first(
      run.first + 1, steps_.size(), [&](const Block& block) { return block.leastContinued <= run.level; },
      [&](size_t at) { return continuedAt(at) <= run.level; });
}

Interval CallRuns::timeOf(Run run) const {
  return run.level == 0 ? whole_ : Interval{.from = times_[run.first].from, .to = times_[endOf(run) - 1].to};
}

double CallRuns::totalOf(Run run) const {
  return blocks_.summaryOf(run.first, endOf(run), [&](size_t step) { return blockAt(step); }).total;
}

double CallRuns::selfOf(Run run) const {
  double self = 0;
  for (size_t step = run.first, end = endOf(run); step < end; ++step) {
    if (levelsAt(step) == run.level + 1) self += valueAt(step);
  }
  return self;
}

} // namespace flamelet
