#pragma once

#include "diff/noise.h"
#include "query/analysis.h"

namespace flamelet {

// For spans: how many traces have a span on each side, whatever its value.
Pair countRequests(const Analysis& analysis);

// The same for each root operation, by its label.
Column<LabelId, Pair> countRequestsByRoot(const Analysis& analysis);

// Fills in how the model's functions vary from request to request, unless each side is a single one.
void measureRequestSpread(const Analysis& analysis, const Metric& base, NoiseModel& model);

} // namespace flamelet
