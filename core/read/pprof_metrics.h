#pragma once

#include "base/warnings.h"
#include "model/profile.h"

namespace flamelet::pprof {

// pprof does not say which of its sample types count the ticks of a profiler; their names and units do.
void inferMetricKinds(std::vector<Metric>& metrics, const Recording& recording);

// Forgets a start, duration or period that cannot be true, with a warning.
void distrustAbsurdTimes(Recording& recording, Warnings& warnings);

} // namespace flamelet::pprof
