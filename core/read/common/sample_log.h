#pragma once

#include "base/interval.h"
#include "model/profile_builder.h"

namespace flamelet {

// In the year 2039. Times are clamped to it, so that their sums and differences cannot overflow.
inline constexpr int64_t kLatestNs = 2'200'000'000'000'000'000;

// Rounds, and clamps so that the sum or difference of two results cannot overflow.
int64_t wholeNanoseconds(double nanoseconds);

// What a format's line and column point at. `Unspecified` may be a declaration, or a line that was running.
enum class PlaceOf : uint8_t { Unspecified, Declaration };

// Builds a profile whose metrics are discovered while its samples are read, and whose samples may have times.
class SampleLog {
public:
  explicit SampleLog(Warnings* warnings) : warnings_(warnings), builder_(warnings) {}

  ProfileBuilder& builder() { return builder_; }
  Warnings& warnings() { return *warnings_; }
  Recording& recording() { return recording_; }

  // Interns a frame that is grouped by its name and its source place. Lines and columns count from 1.
  FrameId placedFrame(std::string_view name, std::string_view file, uint32_t line, uint32_t column, PlaceOf placeOf);
  // Interns a label set from keys and values, skipping empty values.
  LabelSetId labels(std::initializer_list<std::pair<std::string_view, std::string_view>> members);

  // Adds one more, unless its value is empty.
  LabelSetId withLabel(LabelSetId set, std::string_view key, std::string_view value);

  // Returns the index of the metric with this name, adding it if it is new.
  size_t metric(std::string_view name, std::string_view unit, MetricKind kind);
  // The same for `samples`, which counts them.
  size_t countMetric();
  // The first of these that there is, or else the first of all.
  size_t firstMetricOf(std::initializer_list<std::string_view> names) const;
  std::vector<Metric>& metrics() { return metrics_; }

  // The times may have any origin. They are kept if every sample has them.
  void addSample(StackId stack, LabelSetId labels, std::optional<Interval> time = std::nullopt);
  // The same for many samples. The first that are added are not copied.
  void addSamples(Column<SampleId, StackId> stacks, LabelSetId labels, Column<SampleId, Interval> times);
  // Sets the values of as many of the last samples as there are values.
  void setValues(size_t metric, Column<SampleId, double> values);
  // Sets the last sample's value in one metric. A value that is not set is zero.
  void setValue(size_t metric, double value);
  // The same for a metric of time, from a count of ticks.
  void setTicks(std::string_view name, double ticks, double periodNs);
  size_t size() const { return size_; }
  Column<SampleId, Interval>& times() { return times_; }

  // Requires at least one metric. `isInOrder` says that samples without times are in chronological order.
  Profile finish(size_t defaultMetric, bool isInOrder = false) &&;
  // For samples whose times count from 1970. The recording then starts with the first, and lasts until `endNs` at
  // least.
  Profile finishSinceEpoch(size_t defaultMetric, int64_t endNs = 0) &&;

private:
  Warnings* warnings_;
  ProfileBuilder builder_;
  Recording recording_;
  StringPool metricNames_;
  std::vector<Metric> metrics_;
  Column<SampleId, Interval> times_;
  size_t size_ = 0;
  int64_t origin_ = 0; // the earliest time
};

} // namespace flamelet
