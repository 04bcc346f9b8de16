#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// Siblings that do the same thing, each after the one before has ended.
struct SerialCalls {
  NodeId first{};
  uint32_t count = 0;
  int64_t ns = 0; // their durations, added up
  std::string operation;
};

// Each parent's longest such run for each operation, if it has enough calls; the most time first.
std::vector<SerialCalls> serialCallsIn(const SpanTree& tree, uint32_t leastCalls);

} // namespace flamelet
