#include "read/common/call_events.h"

#include "base/sort.h"

#include <cmath>

namespace flamelet {
namespace {

// Sets each open event's end from its close event, and removes the close events.
void pairEvents(PlainVector<CallEvent>& events, double end, Warnings& warnings) {
  constexpr size_t kDeepestSearch = 100;
  std::vector<CallEvent*> open;
  const auto closeDownTo = [&](size_t depth, double time) {
    for (; open.size() > depth; open.pop_back()) open.back()->until = std::max(time, open.back()->at);
  };
  for (CallEvent& event : events) {
    if (event.kind == CallEvent::Kind::Open) open.push_back(&event);
    if (event.kind != CallEvent::Kind::Close) continue;
    size_t above = 0;
    const size_t searched = std::min(open.size(), kDeepestSearch);
    while (above < searched && event.frame != kNone<FrameId> && open[open.size() - 1 - above]->frame != event.frame)
      ++above;
    if (above > 0 || open.empty()) {
      warnings.add(
          "unpaired-events",
          "Some end events do not match the innermost open call, so the calls around them may be nested wrongly.");
    }
    const bool isRenamed = above == searched && !open.empty() && !event.isNamedSurely;
    if (above < searched || isRenamed) closeDownTo(open.size() - 1 - (isRenamed ? 0 : above), event.at);
  }
  warnOfUnendedCalls(warnings, open.size());
  closeDownTo(0, end);
  events.resize(std::ranges::remove(events, CallEvent::Kind::Close, &CallEvent::kind).begin() - events.begin(), {});
}

// Of two calls that start together, the longer is the caller. If they also end together, the one logged first is. But
// complete events that are out of order were logged as they ended, and then the one logged last is.
void sortCallersFirst(PlainVector<CallEvent>& events, double end, Warnings& warnings) {
  const auto isWhole = [](const CallEvent& event) { return event.kind == CallEvent::Kind::Whole; };
  if (!std::ranges::is_sorted(events, {}, &CallEvent::at)) {
    const bool isLastFirst = std::ranges::all_of(events, isWhole);
    // With `<=`, a merge sort reverses the order of ties.
    sortStably(events, [&](const CallEvent& one, const CallEvent& other) {
      return isLastFirst ? one.at <= other.at : one.at < other.at;
    });
  }
  pairEvents(events, end, warnings);
  sortStably(events, {}, [](const CallEvent& event) { return std::pair(event.at, -event.until); });
}

// True if the two partly overlap, by more than their clocks can be blamed for.
bool collide(const CallEvent& earlier, const CallEvent& later, double tolerance) {
  return !earlier.isLoose && !later.isLoose &&
         std::min(earlier.until - later.at, later.until - earlier.until) > tolerance;
}

// A call that overlaps the end of another is its callee if it is mostly within it, and else follows it.
bool isWithin(double until, const CallEvent& call) { return until > call.at && until - call.at >= call.until - until; }

// Puts each call in a lane where it nests. Requires the calls to be sorted, callers first.
class LaneSplitter {
public:
  explicit LaneSplitter(double tolerance) : tolerance_(tolerance) {}

  void add(const CallEvent& call) {
    // Of the lanes that have a call around this one, it takes the one whose call started last.
    constexpr size_t kMostSearched = 32;
    size_t chosen = SIZE_MAX;
    double latestStart = -HUGE_VAL;
    for (size_t lane = 0; lane < std::min(open_.size(), kMostSearched); ++lane) {
      const size_t depth = depthFor(lane, call);
      if (depth == SIZE_MAX) continue;
      const double start = depth == 0 ? -HUGE_VAL : open_[lane][depth - 1].at;
      if (chosen != SIZE_MAX && start <= latestStart) continue;
      chosen = lane;
      latestStart = start;
    }
    if (chosen == SIZE_MAX) chosen = spareLane(call, kMostSearched);
    open_[chosen].resize(depthFor(chosen, call), {});
    open_[chosen].push_back(call);
    lanes_[chosen].push_back(call);
  }

  std::vector<PlainVector<CallEvent>>& lanes() { return lanes_; }

private:
  // How many of the lane's open calls would be around this one, or SIZE_MAX if it collides with one.
  size_t depthFor(size_t lane, const CallEvent& call) {
    PlainVector<CallEvent>& open = open_[lane];
    while (!open.empty() && open.back().until <= call.at) open.takeLast();
    for (size_t depth = open.size(); depth > 0; --depth) {
      if (collide(open[depth - 1], call, tolerance_)) return SIZE_MAX;
      if (isWithin(open[depth - 1].until, call)) return depth;
    }
    return 0;
  }

  // Lanes past the searched ones are reused in turn, which keeps the time linear.
  size_t spareLane(const CallEvent& call, size_t searched) {
    if (open_.size() > searched) {
      nextSpare_ = nextSpare_ + 1 < open_.size() ? std::max(nextSpare_ + 1, searched) : searched;
      if (depthFor(nextSpare_, call) == 0) return nextSpare_;
    }
    open_.emplace_back();
    lanes_.emplace_back();
    return lanes_.size() - 1;
  }

  double tolerance_;
  std::vector<PlainVector<CallEvent>> open_;
  std::vector<PlainVector<CallEvent>> lanes_;
  size_t nextSpare_ = 0;
};

void eachIntervalOfLane(const PlainVector<CallEvent>& calls, PrefixTree<StackId, FrameId>& stacks,
                        FunctionRef<StackId, double, double> visit) {
  struct Running {
    StackId stack;
    double until;
  };
  std::vector<Running> running;
  double now = 0;
  const auto runUntil = [&](double time) {
    if (!running.empty() && time > now) visit(running.back().stack, now, time);
    now = time;
  };
  for (const CallEvent& call : calls) {
    for (; !running.empty() && !isWithin(running.back().until, call); running.pop_back())
      runUntil(std::min(running.back().until, call.at));
    runUntil(call.at);
    const Running caller = running.empty() ? Running{.stack = kRoot<StackId>, .until = call.until} : running.back();
    running.push_back({.stack = stacks.child(caller.stack, call.frame), .until = std::min(call.until, caller.until)});
  }
  for (; !running.empty(); running.pop_back()) runUntil(running.back().until);
}

} // namespace

void warnOfUnendedCalls(Warnings& warnings, size_t count) {
  warnings.add("unended-calls", "Calls that never end were taken to last until the end of the recording.", count);
}

void eachRunningStack(PlainVector<CallEvent> events, CallLimits limits, PrefixTree<StackId, FrameId>& stacks,
                      Warnings& warnings, FunctionRef<size_t, StackId, double, double> visit) {
  sortCallersFirst(events, limits.end, warnings);
  LaneSplitter splitter(limits.tolerance);
  for (const CallEvent& call : std::exchange(events, {})) {
    if (call.until > call.at) splitter.add(call);
  }
  for (size_t lane = 0; lane < splitter.lanes().size(); ++lane) {
    warnings.add("overlapping-calls",
                 "Calls that overlap others of their thread without nesting are in lanes of their own, so a thread's "
                 "total may be more than its time.",
                 lane == 0 ? 0 : splitter.lanes()[lane].size());
    eachIntervalOfLane(std::exchange(splitter.lanes()[lane], {}), stacks,
                       [&](StackId stack, double from, double to) { visit(lane, stack, from, to); });
  }
}

} // namespace flamelet
