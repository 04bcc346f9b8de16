#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// Who holds each moment of a trace; docs/traces.md has the rule. All of it, with `idleNs`, adds up to the duration.
struct ExecutionTime {
  Column<NodeId, double> ns;
  Column<NodeId, int64_t> gapNs;       // the part in which nothing ran, and a child of this span was next
  Column<NodeId, double> backgroundNs; // the part after the longest root has ended
  int64_t idleNs = 0;
};

ExecutionTime executionTimeOf(const SpanTree& tree);

} // namespace flamelet
