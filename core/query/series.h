#pragma once

#include "query/query_result.h"

// Several recordings, one after another.
namespace flamelet {

inline constexpr size_t kShortestSeries = 3;

// Text that sorts as people sort names: digits count as a number.
std::string sortableName(std::string_view name);

// By their start times, or by their names if one has none. Digits in a name count as a number.
std::vector<RecordingId> seriesOrder(const Profile& profile);

// Sums of one metric for each recording of a series, in its order.
using SeriesValues = std::vector<double>;

// A metric over a series, as a whole and for its largest parts.
struct Series {
  std::vector<RecordingId> recordings;
  SeriesValues totals;
  std::vector<StringId> parts; // functions or label values, the largest first
  std::vector<SeriesValues> values;
};

// By own cost. Where no own code is above it, a function has its self value.
Series seriesByFunction(const QueryResult& result, const Metric& metric, std::vector<RecordingId> recordings,
                        size_t most);
Series seriesByLabel(const Profile& profile, const Metric& metric, std::string_view key, size_t most);

} // namespace flamelet
