#include "query/run_search.h"

namespace flamelet {
namespace {

uint64_t bitOfLevel(uint32_t level) { return uint64_t{1} << (level % 64); }

} // namespace

RunHits::RunHits(const CallRuns* runs, const Column<NodeId, NodeId>& parents, Column<NodeId, uint8_t> isHit)
    : runs_(runs), isHit_(std::move(isHit)) {
  for (const NodeId call : parentsFirst(parents)) {
    Path path = paths_[parents[call]];
    if (isHit_[call] != 0)
      path = {.hits = path.hits + 1, .levels = {path.levels.bits | bitOfLevel(runs->ancestry().depthOf(call))}};
    paths_.add(path);
  }
  for (size_t step = 0; step < runs->stepCount(); ++step) {
    if (paths_[runs->leafAt(step)].hits == 0) continue;
    count_ += begunAt(step);
    covered_ += std::abs(runs->valueAt(step));
  }
  blocks_ = {runs->stepCount(), [&](size_t step) { return paths_[runs->leafAt(step)].levels; }};
}

uint32_t RunHits::begunAt(size_t step) const {
  const uint32_t all = paths_[runs_->leafAt(step)].hits;
  if (all == 0 || runs_->continuedAt(step) == 0) return all;
  return all - paths_[runs_->callOf({.first = step, .level = runs_->continuedAt(step) - 1})].hits;
}

CallRuns::Run RunHits::at(uint32_t index) const {
  CallRuns::Run run;
  for (; index >= begunAt(run.first); ++run.first) index -= begunAt(run.first);
  for (run.level = runs_->continuedAt(run.first);; ++run.level) {
    if (isHit_[runs_->callOf(run)] != 0 && index-- == 0) return run;
  }
}

bool RunHits::anyOf(CallRuns::Run first, CallRuns::Run last) const {
  const auto mayHave = [&](Levels levels) { return (levels.bits & bitOfLevel(first.level)) != 0; };
  const auto isHit = [&](size_t step) {
    return runs_->levelsAt(step) > first.level && mayHave(paths_[runs_->leafAt(step)].levels) &&
           isHit_[runs_->callOf({.first = step, .level = first.level})] != 0;
  };
  return blocks_.first(first.first, last.first + 1, mayHave, isHit) <= last.first;
}

} // namespace flamelet
