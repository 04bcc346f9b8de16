#pragma once

#include "base/warnings.h"
#include "model/profile.h"

namespace flamelet {

// Infers from names and units which sample types were sampled, because pprof does not record that.
void inferMetricKinds(std::vector<Metric>& metrics, const Recording& recording);

// Clears an impossible start time, duration or period, with a warning.
void distrustAbsurdTimes(Recording& recording, Warnings& warnings);

} // namespace flamelet
