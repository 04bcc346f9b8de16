#pragma once

#include "diff/noise.h"

namespace flamelet {

struct Regression {
  GroupId function{};
  std::vector<GroupId> path; // from the root, through the function, to the largest growth in self
  size_t depth = 0;          // how much of the path leads up to and includes the function
  double growth = 0;
  Verdict verdict = Verdict::More; // or Unknown
};

// One row for each cause, the largest first.
std::vector<Regression> findRegressions(const CallTree& tree, const Grouping& grouping, const NoiseModel& model);

// Moves the self value of preemption and trampoline frames to the callers that were really running. Returns null if
// there are no such frames, which saves a copy.
std::unique_ptr<CallTree> withTrampolinesInCallers(const CallTree& recorded, const Grouping& grouping);

} // namespace flamelet
