#pragma once

#include "query/series.h"

#include <array>

// Tests a series for changes over time. docs/series.md has the method and its measured error rates.
namespace flamelet {

// Leaves out the recordings that are too short to say anything, such as the last of a profiler that was stopped.
std::vector<RecordingId> comparableRecordings(const Profile& profile, const Metric& metric);

// A stretch of a series, and the position within it at which the second level starts.
struct Split {
  size_t from = 0;
  size_t at = 0;
  size_t to = 0;
};

// The points at which some part changes and stays changed, in order. Each stretch ends at the next point.
std::vector<Split> stepsIn(const Series& series, const Metric& metric);

// How far the mean of these values moves at a known point, in standard deviations.
double deviationAt(const SeriesValues& values, const Series& series, const Metric& metric, Split split);

// A deviation that confirms a step at a known point.
inline constexpr double kLeastDeviation = 3;

// How far the load of the two stretches may differ by chance: the standard error of the logarithm of their ratio.
double loadErrorAt(const Series& series, Split split);

// The recordings before a step and those from it on, without the ones in which a part that steps has a spike.
std::array<std::vector<RecordingId>, 2> sidesOf(const Series& series, const Metric& metric, Split split);

// The last stretch in which the values rise throughout, by more than their scatter explains, and do not level off.
// `tests` is how many such series are tried.
std::optional<Split> steadyGrowthIn(const SeriesValues& values, size_t tests);

} // namespace flamelet
