#include "read/common/sample_log.h"

#include "base/text.h"
#include "base/utf8.h"
#include "read/common/reader.h"

#include <cmath>

namespace flamelet {
namespace {

// For samples of unequal weight, returns the uniform weight that gives their sum the same variance.
double weightOfTick(const Metric& metric) {
  double squares = 0;
  for (const double value : metric.values) squares += value * value;
  return std::isnormal(squares) ? squares / magnitudeOf(metric) : 1;
}

} // namespace

int64_t wholeNanoseconds(double nanoseconds) {
  // Unlike llround, this is one instruction in wasm.
  constexpr auto kLatest = static_cast<double>(kLatestNs);
  return static_cast<int64_t>(std::nearbyint(std::clamp(nanoseconds, -kLatest, kLatest)));
}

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
  LabelSetId set = kRoot<LabelSetId>;
  for (const auto& [key, value] : members) set = withLabel(set, key, value);
  return set;
}

LabelSetId SampleLog::withLabel(LabelSetId set, std::string_view key, std::string_view value) {
  if (value.empty()) return set;
  return builder_.withLabel(set, builder_.label({.key = builder_.string(key), .value = builder_.string(value)}));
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

size_t SampleLog::firstMetricOf(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (const auto found = std::ranges::find(metrics_, name, &Metric::name); found != metrics_.end())
      return found - metrics_.begin();
  }
  return 0;
}

size_t SampleLog::countMetric() {
  const size_t index = metric("samples", "count", MetricKind::Sampled);
  metrics_[index].valuePerSample = 1;
  return index;
}

void SampleLog::addSample(StackId stack, LabelSetId labels, std::optional<Interval> time) {
  builder_.addSample(stack, labels);
  ++size_;
  if (time) times_.add(*time);
}

void SampleLog::addSamples(Column<SampleId, StackId> stacks, LabelSetId labels, Column<SampleId, Interval> times) {
  size_ += stacks.size();
  builder_.addSamples(std::move(stacks), labels);
  times_.append(std::move(times));
}

void SampleLog::setValues(size_t metric, Column<SampleId, double> values) {
  metrics_[metric].values.resize(size_ - values.size());
  metrics_[metric].values.append(std::move(values));
}

void SampleLog::setValue(size_t metric, double value) {
  Column<SampleId, double>& values = metrics_[metric].values;
  if (values.size() != size_ - 1) values.resize(size_ - 1);
  values.add(value);
}

void SampleLog::setTicks(std::string_view name, double ticks, double periodNs) {
  const size_t index = metric(name, "nanoseconds", MetricKind::Sampled);
  metrics_[index].valuePerSample = std::max(metrics_[index].valuePerSample, periodNs);
  setValue(index, std::round(ticks * periodNs));
}

Profile SampleLog::finishSinceEpoch(size_t defaultMetric, int64_t endNs) && {
  if (size_ == 0 || times_.size() != size_) return std::move(*this).finish(defaultMetric);
  endNs = std::max(endNs, recording_.startNs.value_or(0) + recording_.durationNs.value_or(0));
  Profile profile = std::move(*this).finish(defaultMetric);
  const int64_t startNs = origin_; // NOLINT(bugprone-use-after-move): `finish` sets it
  Recording& recording = profile.recordings[RecordingId{}];
  if (startNs > 0) recording.startNs = startNs;
  if (startNs > 0 && endNs > startNs)
    recording.durationNs = std::max(recording.durationNs.value_or(0), endNs - startNs);
  return profile;
}

Profile SampleLog::finish(size_t defaultMetric, bool isInOrder) && {
  for (Metric& metric : metrics_) {
    metric.values.resize(size_);
    if (metric.kind != MetricKind::Sampled) metric.valuePerSample = 0;
    if (metric.kind == MetricKind::Sampled && metric.valuePerSample == 0) metric.valuePerSample = weightOfTick(metric);
  }
  const bool hasTimes = size_ > 0 && times_.size() == size_;
  if (!hasTimes && !times_.empty())
    warnings_->add("missing-times", "Some samples have no time, so there is no timeline.", size_ - times_.size());
  if (hasTimes) {
    origin_ = std::ranges::min_element(times_, {}, &Interval::from)->from;
    int64_t end = 0;
    for (Interval& time : times_) {
      time = {.from = time.from - origin_, .to = std::max(time.to, time.from) - origin_};
      end = std::max(end, time.to);
    }
    if (end > 0) recording_.durationNs = end;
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
