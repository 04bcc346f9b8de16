#pragma once

#include "trace/execution_time.h"

namespace flamelet {

struct ServiceCount {
  StringId name{};
  uint32_t spans = 0;
};

// Counts each service's spans in the whole document. Sorted by count, largest first.
std::vector<ServiceCount> countServices(const Traces& traces);

struct ServiceTime : ServiceCount {
  uint32_t errors = 0;
  uint32_t timedSpans = 0;
  double durationNs = 0; // its spans', added up
  double executionNs = 0;
  double gapNs = 0;
  NodeId firstNode{};
};

// Sorted by execution time, largest first.
std::vector<ServiceTime> servicesOf(const SpanTree& tree, const ExecutionTime& execution);

// A span whose parent is in another service is a call. It failed if either side of it says so.
struct ServiceCalls {
  StringId caller{};
  StringId callee{};
  uint32_t calls = 0;
  uint32_t errors = 0;
};

std::vector<ServiceCalls> callsOf(const SpanTree& tree);

// `web`, `db`, `cache` and so on, from the span's attributes; `custom` where they do not tell.
std::string_view typeOf(const Traces& traces, SpanId span);

} // namespace flamelet
