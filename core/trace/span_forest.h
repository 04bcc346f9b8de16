#pragma once

#include "base/buckets.h"
#include "base/warnings.h"
#include "model/traces.h"

#include <optional>
#include <string>

namespace flamelet {

struct TraceSummary {
  TraceId id{};
  SpanId root{}; // the longest, if there are several
  int64_t startNs = kNoTime;
  int64_t endNs = kNoTime;
  uint32_t spans = 0;
  uint32_t errors = 0;

  std::optional<int64_t> durationNs() const {
    return startNs == kNoTime ? std::nullopt : std::optional(endNs - startNs);
  }
};

// Spans linked to their parents. Every span is kept and there are no cycles: orphans are roots, a cycle is broken
// at its earliest span in the file, and children of a repeated id go to the first span that has it.
struct SpanForest {
  Column<SpanId, SpanId> parent;    // kNone for a root
  Column<SpanId, uint32_t> repeat;  // how many earlier spans of the trace have the same id
  Buckets<SpanId> spansByTrace;     // in the order of the file
  std::vector<TraceSummary> traces; // the longest first
};

SpanForest linkSpans(const Traces& traces, Warnings& warnings);

// As the file has it, with `#2` and so on where it is repeated.
std::string printedId(const Traces& traces, const SpanForest& forest, SpanId span);

std::optional<int64_t> durationOf(const Traces& traces, SpanId span);

} // namespace flamelet
