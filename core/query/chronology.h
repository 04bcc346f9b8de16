#pragma once

#include "model/profile.h"

#include <cmath>

namespace flamelet {

// A part of a profile's time axis: seconds from the start of each recording, or if the samples have only an order and
// their weights are not times, the weight so far.
struct TimeRange {
  double from = 0;
  double to = INFINITY;

  bool operator==(const TimeRange&) const = default;
};

// Samples that follow one another: those of one thread in one recording.
struct Lanes {
  Column<SampleId, uint32_t> ofSample;
  std::vector<std::string> names; // empty where there is nothing to tell them apart by
};

Lanes lanesOf(const Profile& profile);

// A stretch of the axis in its own unit: nanoseconds, or weight.
struct AxisPart {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  AxisPart within(AxisPart other) const { return {.from = std::max(from, other.from), .to = std::min(to, other.to)}; }
};

// Where the samples of a profile with a chronology lie.
class TimeAxis {
public:
  // `unit` is what the user says the weights are.
  TimeAxis(const Profile& profile, const std::optional<std::string>& unit);

  bool isTime() const { return isTime_; }
  AxisPart whole() const { return {.to = end_}; }
  AxisPart of(SampleId sample) const { return stretches_[sample]; }
  AxisPart of(TimeRange range) const;
  TimeRange rangeOf(AxisPart stretch) const;

  // Takes out what is not in the range. A tick of a profiler is where it starts; any other value is spread over its
  // time.
  void keepOnly(TimeRange range, Metric& metric) const;

private:
  Column<SampleId, AxisPart> stretches_;
  bool hasClock_;
  bool isTime_;
  double end_ = 0;
};

// What both have; no range is all of the axis.
TimeRange commonRange(std::optional<TimeRange> one, std::optional<TimeRange> other);

} // namespace flamelet
