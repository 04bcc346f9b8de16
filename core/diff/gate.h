#pragma once

#include "diff/diff.h"

namespace flamelet {

// Whether a comparison has the samples to show a regression of a given share of the total.
struct Sensitivity {
  double samples = 0;       // a side; the harmonic mean if they differ
  double samplesNeeded = 0; // a side, to find it nine times in ten
};

// Empty if the metric is not a count of samples.
std::optional<Sensitivity> sensitivityTo(const Causes& causes, double share, const QueryResult& result,
                                         const NoiseModel& noise);

// True if a regression, with the garbage collection that it causes, is more than this share of the scaled base.
bool exceeds(const Causes& causes, double share, const QueryResult& result, const NoiseModel& noise);

} // namespace flamelet
