#pragma once

#include "diff/noise.h"
#include "query/analysis.h"

namespace flamelet {

// The recordings in which a side has any value.
std::vector<RecordingId> recordingsOf(const Profile& profile, const Metric& side);

// What a recording is expected to hold, relative to the others of its side; nothing if it goes by their values.
using RecordingSize = std::function<std::optional<double>(RecordingId)>;

// Fills in the model's spread, if either side has several recordings.
void measureSpread(const Analysis& analysis, const Metric& base, const RecordingSize& sizeOf, NoiseModel& model);

} // namespace flamelet
