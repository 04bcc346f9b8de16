#include "read/common/call_events.h"

#include "base/sort.h"

namespace flamelet {
namespace {

// Sets each open event's end from its close event, and removes the close events.
void pairEvents(std::vector<CallEvent>& events, double end, Warnings& warnings) {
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
  std::erase_if(events, [](const CallEvent& event) { return event.kind == CallEvent::Kind::Close; });
}

// Of two calls that start together, the longer is the caller. If they also end together, the one logged first is. But
// complete events that are out of order were logged as they ended, and then the one logged last is.
void sortCallersFirst(std::vector<CallEvent>& events, double end, Warnings& warnings) {
  const auto isWhole = [](const CallEvent& event) { return event.kind == CallEvent::Kind::Whole; };
  if (!std::ranges::is_sorted(events, {}, &CallEvent::at) && std::ranges::all_of(events, isWhole))
    std::ranges::reverse(events);
  sortStably(events, {}, &CallEvent::at);
  pairEvents(events, end, warnings);
  sortStably(events, {}, [](const CallEvent& event) { return std::pair(event.at, -event.until); });
}

} // namespace

void warnOfUnendedCalls(Warnings& warnings, size_t count) {
  warnings.add("unended-calls", "Calls that never end were taken to last until the end of the recording.", count);
}

void eachRunningStack(std::vector<CallEvent> events, CallLimits limits, PrefixTree<StackId, FrameId>& stacks,
                      Warnings& warnings, FunctionRef<StackId, double, double> visit) {
  struct Running {
    StackId stack;
    double until;
  };
  sortCallersFirst(events, limits.end, warnings);
  std::vector<Running> running;
  double now = 0;
  const auto runUntil = [&](double time) {
    if (!running.empty() && time > now) visit(running.back().stack, now, time);
    now = time;
  };
  for (const CallEvent& call : events) {
    if (call.until <= call.at) continue;
    // A call that overlaps the end of another is its callee if it is mostly within it, and else follows it.
    for (; !running.empty(); running.pop_back()) {
      const double inside = running.back().until - call.at;
      const double outside = call.until - running.back().until;
      if (std::min(inside, outside) > limits.tolerance)
        warnings.add("overlapping-calls", "Calls that partly overlap were shortened so that they nest.");
      if (inside > 0 && inside >= outside) break;
      runUntil(std::min(running.back().until, call.at));
    }
    runUntil(call.at);
    const Running caller = running.empty() ? Running{.stack = kRoot<StackId>, .until = call.until} : running.back();
    running.push_back({.stack = stacks.child(caller.stack, call.frame), .until = std::min(call.until, caller.until)});
  }
  for (; !running.empty(); running.pop_back()) runUntil(running.back().until);
}

} // namespace flamelet
