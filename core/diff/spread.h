#pragma once

#include "diff/noise.h"
#include "query/query_result.h"

namespace flamelet {

// A recording's expected size relative to the others on its side. Empty means that it is estimated from their values.
using RecordingSize = std::function<std::optional<double>(RecordingId)>;

// Fills in the model's spread, if either side has several recordings.
void measureSpread(const QueryResult& result, const Metric& base, const RecordingSize& sizeOf, NoiseModel& model);

} // namespace flamelet
