#pragma once

#include "traceview/trace_list.h"

namespace flamelet {

// As JSON: the durations of the traces that pass the state's selector, but for its clauses on duration, which only
// mark the bars that they choose. Each bar has the clauses for its two edges, so that a brush can make a selector.
Result<std::string> durationHistogram(TraceSet& set, const ViewState& state, const PatternCompiler& patterns);

// The value that this share of the values, from 0 to 1, are at or below: the nearest rank.
int64_t percentileOf(std::span<const int64_t> sorted, double share);

} // namespace flamelet
