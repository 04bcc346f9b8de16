#pragma once

#include "base/ids.h"
#include "base/patterns.h"
#include "query/call_tree.h"
#include "trace/span_tree.h"

namespace flamelet {

// `/pattern/` is a regular expression, `/pattern/i` one that ignores case; all else is literal and ignores case.
Result<Matcher> compileSearch(std::string_view query, const PatternCompiler& patterns);

struct Hits {
  Column<NodeId, uint8_t> isHit;
  Column<NodeId, uint32_t> inSubtree; // the node itself included
  // What lies under at least one hit, so nested hits count once: a width in a call tree, nanoseconds in a trace.
  double covered = 0;

  uint32_t count() const { return inSubtree[kRoot<NodeId>]; }
};

Hits searchCallTree(const CallTree& tree, const Column<GroupId, uint8_t>& isMatch);

// Looks at each span's `service: operation`.
Hits searchSpans(const Traces& traces, const SpanTree& tree, const Matcher& matches);

} // namespace flamelet
