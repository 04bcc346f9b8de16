#pragma once

#include "query/series.h"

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

// True if the values rise throughout, by more than their scatter explains. `tests` is how many such series are tried.
bool growsSteadily(const SeriesValues& values, size_t tests);

} // namespace flamelet
