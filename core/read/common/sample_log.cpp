#include "read/common/sample_log.h"

#include "base/text.h"
#include "base/utf8.h"
#include "read/common/reader.h"

#include <cmath>

namespace flamelet {
namespace {

// For samples of unequal weight, returns the uniform weight that gives their sum the same variance.
double weightOfTick(const Metric& metric) {
  double sum = 0;
  double squares = 0;
  for (const double value : metric.values) {
    sum += std::abs(value);
    squares += value * value;
  }
  return std::isnormal(squares) ? squares / sum : 1;
}

} // namespace

int64_t wholeNanoseconds(double nanoseconds) { return std::llround(std::clamp(nanoseconds, -2.2e18, 2.2e18)); }

FrameId SampleLog::placedFrame(std::string_view name, std::string_view file, uint32_t line, uint32_t column,
                               PlaceOf placeOf) {
  Function function{.name = builder_.string(name.empty() ? "(anonymous)" : name), .file = builder_.string(file)};
  if (placeOf == PlaceOf::Declaration) {
    function.line = line;
    function.column = column;
  }
  return builder_.frame({.function = builder_.function(function), .line = line, .column = column, .isToldApart = true});
}

LabelSetId SampleLog::labels(std::initializer_list<std::pair<std::string_view, std::string_view>> members) {
  std::vector<LabelId> labels;
  for (const auto& [key, value] : members) {
    if (!value.empty())
      labels.push_back(builder_.label({.key = builder_.string(key), .value = builder_.string(value)}));
  }
  return builder_.labelSetInOrder(labels);
}

size_t SampleLog::metric(std::string_view name, std::string_view unit, MetricKind kind) {
  constexpr size_t kMostMetrics = 1000;
  const size_t index = indexOf(metricNames_.intern(name)) - 1;
  if (index == kMostMetrics) throw BadInput(concat("The file has more than the limit of ", kMostMetrics, " metrics."));
  if (index == metrics_.size())
    metrics_.push_back({.name = repairedUtf8(name, *warnings_), .unit = repairedUtf8(unit, *warnings_), .kind = kind});
  if (metrics_[index].kind != kind) metrics_[index].kind = MetricKind::Unknown;
  return index;
}

void SampleLog::addSample(StackId stack, LabelSetId labels, std::optional<Interval> time) {
  builder_.addSample(stack, labels);
  ++size_;
  if (time) times_.add(*time);
}

void SampleLog::setValue(size_t metric, double value) {
  metrics_[metric].values.resize(size_ - 1);
  metrics_[metric].values.add(value);
}

Profile SampleLog::finish(size_t defaultMetric, bool isInOrder) && {
  for (Metric& metric : metrics_) {
    metric.values.resize(size_);
    if (metric.kind == MetricKind::Sampled && metric.valuePerSample == 0) metric.valuePerSample = weightOfTick(metric);
  }
  const bool hasTimes = size_ > 0 && times_.size() == size_;
  if (!hasTimes && !times_.empty())
    warnings_->add("missing-times", "Some samples have no time, so there is no timeline.", size_ - times_.size());
  if (hasTimes) {
    const int64_t origin = std::ranges::min_element(times_, {}, &Interval::from)->from;
    for (Interval& time : times_) time = {.from = time.from - origin, .to = std::max(time.to, time.from) - origin};
    if (const int64_t end = std::ranges::max_element(times_, {}, &Interval::to)->to; end > 0)
      recording_.durationNs = end;
  }
  Profile profile =
      std::move(builder_).finish(std::move(metrics_), defaultMetric, Column<RecordingId, Recording>(1, recording_));
  if (hasTimes) {
    profile.chronology = Chronology::Clock;
    profile.samples.time = std::move(times_);
  } else if (isInOrder) {
    profile.chronology = Chronology::Order;
  }
  return profile;
}

} // namespace flamelet
