#pragma once

#include "present/trace/examples.h"
#include "screen/query_cache.h"
#include "screen/screen.h"

// What a profile says about spans. All of it requires a cache whose profile and spans are linked.
namespace flamelet {

// The state that shows the samples of one span, with the metric and the grouping of another state.
ViewState stateOfSpan(const ViewState& state, const TraceAnalysis& analysis, NodeId span);

// `presenter` has the result of that state.
SpanProfileInfo spanProfileOf(QueryCache& cache, const TraceAnalysis& analysis, NodeId span,
                              const ProfilePresenter& presenter, const ViewState& state);

// A trace's findings, with those that name the code that its busiest spans ran. The cache may have no profile.
std::vector<Finding> findingsWithCode(QueryCache& cache, TraceAnalysis& analysis, const ViewState& state);

// The spans in which a function has the most.
std::vector<ExampleSpan> spansThatRan(QueryCache& cache, const ProfilePresenter& presenter, GroupId function);

} // namespace flamelet
