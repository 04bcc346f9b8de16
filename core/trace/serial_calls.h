#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// Sibling spans of one operation that run one after another, as in an N+1 query.
struct SerialCalls {
  NodeId first{};
  uint32_t count = 0;
  int64_t ns = 0; // their durations, added up
  std::string operation;
};

// Each parent's longest run for each operation, if it has enough calls. Sorted by time, largest first.
std::vector<SerialCalls> serialCallsIn(const SpanTree& tree, uint32_t leastCalls);

} // namespace flamelet
