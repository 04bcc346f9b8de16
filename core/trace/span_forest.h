#pragma once

#include "base/buckets.h"
#include "base/warnings.h"
#include "model/traces.h"
#include "trace/service_colors.h"

#include <optional>
#include <string>

namespace flamelet {

// Spans linked to their parents. Every span is kept and there are no cycles: orphans are roots, a cycle is broken
// at its earliest span in the file, and children of a repeated id go to the first span that has it.
struct SpanForest {
  const Traces* traces = nullptr;
  Column<SpanId, SpanId> parent;      // kNone for a root
  Column<SpanId, uint32_t> repeat;    // how many earlier spans of the trace have the same id
  Buckets<SpanId> spansByTrace;       // in the order of the file; a trace may have none
  Buckets<SpanId> children;           // by their start
  Column<SpanId, uint8_t> hasSamples; // in a profile that is open too; empty if there is none
  ServiceColors colors;

  bool isSampled(SpanId span) const { return !hasSamples.empty() && hasSamples[span] != 0; }
};

// The traces must outlive the forest.
SpanForest linkSpans(const Traces& traces, Warnings& warnings);

void sortByStart(const Traces& traces, std::span<SpanId> spans);

// A span's id as the file spells it, with `#2` and so on appended to duplicates.
std::string printedId(const SpanForest& forest, SpanId span);

std::optional<int64_t> durationOf(const Traces& traces, SpanId span);

// True if the span's parent id is not in the trace.
inline bool isOrphan(const SpanForest& forest, SpanId span) {
  return forest.parent[span] == kNone<SpanId> && forest.traces->spans.parentKey[span] != 0;
}

// True if the span starts before its parent in another service, which suggests clock skew.
bool isSkewed(const SpanForest& forest, SpanId span);

} // namespace flamelet
