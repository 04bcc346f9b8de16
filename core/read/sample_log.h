#pragma once

#include "base/interval.h"
#include "read/profile_builder.h"

namespace flamelet {

// Held within what can be added and subtracted without overflow.
int64_t wholeNanoseconds(double nanoseconds);

// Builds the profile of a format whose metrics come to light sample by sample, and whose samples may have times.
class SampleLog {
public:
  explicit SampleLog(Warnings* warnings) : warnings_(warnings), builder_(warnings) {}

  ProfileBuilder& builder() { return builder_; }
  Warnings& warnings() { return *warnings_; }
  Recording& recording() { return recording_; }

  // One that is not the same as another of its name from another place. Lines and columns count from 1.
  FrameId placedFrame(std::string_view name, std::string_view file, uint32_t line, uint32_t column);
  // Those with no value are left out.
  LabelSetId labels(std::initializer_list<std::pair<std::string_view, std::string_view>> members);

  // The index of the metric of this name, which is added if it is new.
  size_t metric(std::string_view name, std::string_view unit, MetricKind kind);
  std::vector<Metric>& metrics() { return metrics_; }

  // The times may have any origin. They are kept if every sample has them.
  void addSample(StackId stack, LabelSetId labels, std::optional<Interval> time = std::nullopt);
  // Of the last sample, which is zero in the other metrics.
  void setValue(size_t metric, double value);
  size_t size() const { return size_; }
  Column<SampleId, Interval>& times() { return times_; }

  // There is a metric. `isInOrder` is for samples that have no times.
  Profile finish(size_t defaultMetric, bool isInOrder = false) &&;

private:
  Warnings* warnings_;
  ProfileBuilder builder_;
  Recording recording_;
  StringPool metricNames_;
  std::vector<Metric> metrics_;
  Column<SampleId, Interval> times_;
  size_t size_ = 0;
};

} // namespace flamelet
