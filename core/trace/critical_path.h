#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// What the longest root waited for; docs/traces.md has the rule. It adds up to that root's duration.
struct CriticalPath {
  struct Stretch {
    Interval times;
    NodeId node{};
  };

  Column<NodeId, int64_t> ns;
  std::vector<Stretch> stretches; // in order, end to end
};

CriticalPath criticalPathOf(const SpanTree& tree);

} // namespace flamelet
