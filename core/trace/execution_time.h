#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// Divides a trace's duration among its spans and `idleNs`; docs/traces.md has the rule.
struct ExecutionTime {
  Column<NodeId, double> ns;
  Column<NodeId, int64_t> gapNs;       // the part in which nothing ran, and a child of this span was next
  Column<NodeId, double> backgroundNs; // the part after the longest root has ended
  int64_t idleNs = 0;
};

ExecutionTime executionTimeOf(const SpanTree& tree);

} // namespace flamelet
