#pragma once

#include "base/fields.h"
#include "model/profile.h"

#include <cmath>

namespace flamelet {

// A part of a profile's time axis: seconds from the start of each recording, or if the samples have only an order and
// their weights are not times, the weight so far.
struct TimeRange {
  double from = 0;
  double to = INFINITY;

  JSON_STATE_PART(TimeRange, from, to)
  bool operator==(const TimeRange&) const = default;
};

// A lane is the samples of one thread in one recording.
struct Lanes {
  ZeroFilledColumn<SampleId, uint32_t> ofSample;
  std::vector<std::string> names; // empty if the profile has neither threads nor several recordings
};

Lanes lanesOf(const Profile& profile);

// A stretch of the axis in its own unit: nanoseconds, or weight.
struct AxisPart {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  AxisPart within(AxisPart other) const { return {.from = std::max(from, other.from), .to = std::min(to, other.to)}; }
};

// Maps samples to positions on the time axis. Requires a profile with a chronology, which outlives it.
class TimeAxis {
public:
  // `unit` overrides the unit of the weights.
  TimeAxis(const Profile& profile, const std::optional<std::string>& unit);

  bool isTime() const { return isTime_; }
  AxisPart whole() const { return {.to = end_}; }
  AxisPart of(SampleId sample) const {
    if (clock_ == nullptr) return stretches_[sample];
    return {.from = static_cast<double>((*clock_)[sample].from), .to = static_cast<double>((*clock_)[sample].to)};
  }
  AxisPart of(TimeRange range) const;
  TimeRange rangeOf(AxisPart stretch) const;

  // Zeroes the values outside the range. A sampled value counts at its start time; any other is spread over its
  // duration.
  void keepOnly(TimeRange range, Metric& metric) const;

private:
  const Column<SampleId, Interval>* clock_; // null if the samples have only an order
  Column<SampleId, AxisPart> stretches_;    // only then
  bool isTime_;
  double end_ = 0;
};

// The intersection of two ranges. An absent range is the whole axis.
TimeRange commonRange(std::optional<TimeRange> one, std::optional<TimeRange> other);

} // namespace flamelet
