#pragma once

#include "aggregate/aggregate.h"
#include "present/profile/profile_presenter.h"

namespace flamelet {

struct ExampleSpan {
  std::string label;
  std::string duration;
  bool isError = false;
  TraceLink link;

  JSON_FIELDS(Example, label, duration, isError, link)
};

// The slowest, median, fastest and a failed span among those whose stack in the query's result passes `isBehind`.
// A brief list has no fastest, and of a base only the median.
std::vector<ExampleSpan> exampleSpans(const SpanForest& forest, const AggregatedTraces& aggregated,
                                      const QueryResult& result, const std::function<bool(StackId)>& isBehind,
                                      bool isBrief = false);

} // namespace flamelet
