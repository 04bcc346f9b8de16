#pragma once

#include "diff/noise.h"
#include "query/query_result.h"

namespace flamelet {

// For spans: how many traces have a span on each side, whatever its value.
BaseAndNew countRequests(const QueryResult& result);

// The same for each root operation, by its label.
Column<LabelId, BaseAndNew> countRequestsByRoot(const QueryResult& result);

// Fills in how the model's functions vary from request to request, unless each side is a single one.
void measureRequestSpread(const QueryResult& result, const Metric& base, NoiseModel& model);

} // namespace flamelet
