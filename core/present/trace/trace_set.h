#pragma once

#include "aggregate/aggregate.h"
#include "base/result.h"
#include "query/span_search.h"
#include "trace/trace_analysis.h"

#include <memory>

namespace flamelet {

// A document's traces with their spans linked. It caches the latest trace analysis and the latest aggregate.
class TraceSet {
public:
  // The traces outlive the set.
  TraceSet(const Traces* traces, Warnings& warnings);
  TraceSet(const TraceSet&) = delete;
  TraceSet& operator=(const TraceSet&) = delete;
  ~TraceSet() = default;

  const Traces& traces() const { return *forest_.traces; }
  const SpanForest& forest() const { return forest_; }
  void markSampled(Column<SpanId, uint8_t> hasSamples) { forest_.hasSamples = std::move(hasSamples); }
  size_t size() const { return recorded_.size(); }
  uint64_t errorCount() const;

  // Accepts any spelling of an id, or a unique prefix. Without an id, returns the longest trace.
  Result<TraceId> find(const std::optional<std::string>& id) const;

  // Sorted by recorded duration, longest first.
  const std::vector<TraceSummary>& summaries(Clocks clocks);
  std::shared_ptr<TraceAnalysis> analysis(TraceId trace, Clocks clocks);
  std::shared_ptr<const AggregatedTraces> aggregated(const AggregateOptions& options);

  // As `matchSpans`, but text in the filter's syntax finds the spans that the filter would keep, if there are any.
  SpanMatches search(std::span<const SpanId> spans, const Search& search, const AggregateOptions& options);

private:
  SpanForest forest_;
  std::vector<TraceSummary> recorded_;
  std::vector<TraceSummary> corrected_;
  std::shared_ptr<TraceAnalysis> analysis_;
  std::shared_ptr<const AggregatedTraces> aggregated_;
};

} // namespace flamelet
