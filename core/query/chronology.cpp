#include "query/chronology.h"

#include "base/hash_index.h"
#include "base/text.h"
#include "base/units.h"

namespace flamelet {
namespace {

constexpr double kNanosecondsInSecond = 1e9;

} // namespace

Lanes lanesOf(const Profile& profile) {
  const auto& sets = profile.labelSets;
  struct Owner {
    StringId process{};
    StringId thread{};
    StringId lane{};

    bool operator==(const Owner&) const = default;
    uint64_t hash() const { return hashWords(pairOf(process, thread), lane); }
  };
  Column<LabelSetId, Owner> owners(sets.parent.size());
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    const Label& label = profile.labels[sets.label[set]];
    const std::string_view key = profile.strings[label.key];
    owners[set] = owners[sets.parent[set]];
    if (key == "process" || key == "process.executable.name") owners[set].process = label.value;
    if (isOneOf(key, {"thread", "thread.name", "profile"})) owners[set].thread = label.value;
    if (key == kLaneKey) owners[set].lane = label.value;
  }
  Lanes lanes;
  Interner<uint32_t, Owner> threads;
  Interner<uint32_t, uint64_t> known;
  uint64_t lastKey = UINT64_MAX;
  uint32_t lane = 0;
  for (const SampleId sample : profile.samples.stack.ids()) {
    const RecordingId recording = profile.samples.recording[sample];
    if (const uint64_t key = pairOf(recording, profile.samples.labels[sample]); std::exchange(lastKey, key) == key) {
      lanes.ofSample.set(sample, lane);
      continue;
    }
    const Owner owner = owners[profile.samples.labels[sample]];
    const uint32_t index = threads.intern(owner);
    lanes.ofSample.set(sample, lane = known.intern(pairOf(recording, index)));
    if (known.size() == lanes.names.size()) continue;
    const std::string_view process = profile.strings[owner.process];
    const std::string_view thread = profile.strings[owner.thread];
    std::string& name = lanes.names.emplace_back(thread);
    if (!thread.starts_with(process)) name += concat(name.empty() ? "" : " in ", process);
    if (owner.lane != StringId::Empty) name += concat(name.empty() ? "" : ", ", "lane ", profile.strings[owner.lane]);
    if (profile.recordings.size() > 1)
      name += concat(name.empty() ? "" : " in ", baseName(profile.recordings[recording].name));
  }
  return lanes;
}

TimeAxis::TimeAxis(const Profile& profile, const std::optional<std::string>& unit)
    : clock_(profile.chronology == Chronology::Clock ? &profile.samples.time : nullptr) {
  const Metric& weights = profile.metrics[profile.defaultMetric];
  const UnitScale scale = scaleOf(unit && weights.isUnitAssumed ? *unit : weights.unit);
  isTime_ = clock_ != nullptr || scale.dimension == Dimension::Time;
  if (clock_ == nullptr) {
    const Lanes lanes = lanesOf(profile);
    std::vector<double> ends(lanes.names.size());
    for (const SampleId sample : weights.values.ids()) {
      double& end = ends[lanes.ofSample[sample]];
      const double from = end;
      end += std::abs(weights.values[sample]);
      // Rounded to nanoseconds, so that 100 samples of 0.01 s end at exactly one second.
      stretches_.add(isTime_ ? AxisPart{std::round(from * scale.factor), std::round(end * scale.factor)}
                             : AxisPart{from, end});
    }
  }
  // A last sample of no length must still be within the axis.
  for (const SampleId sample : profile.samples.stack.ids())
    end_ = std::max({end_, of(sample).to, clock_ != nullptr ? of(sample).from + 1 : 0});
}

AxisPart TimeAxis::of(TimeRange range) const {
  if (!isTime_) return {.from = range.from, .to = range.to};
  return {.from = std::round(range.from * kNanosecondsInSecond), .to = std::round(range.to * kNanosecondsInSecond)};
}

TimeRange TimeAxis::rangeOf(AxisPart stretch) const {
  if (!isTime_) return {.from = stretch.from, .to = stretch.to};
  return {.from = std::round(stretch.from) / kNanosecondsInSecond, .to = std::round(stretch.to) / kNanosecondsInSecond};
}

void TimeAxis::keepOnly(TimeRange range, Metric& metric) const {
  const AxisPart kept = of(range);
  const bool areTicks = clock_ != nullptr && metric.kind == MetricKind::Sampled;
  for (const SampleId sample : metric.values.ids()) {
    const AxisPart own = of(sample);
    double& value = metric.values[sample];
    if (areTicks || own.length() == 0) {
      if (own.from < kept.from || own.from >= kept.to) value = 0;
    } else if (const double inside = own.within(kept).length(); inside < own.length()) {
      value = inside > 0 ? value * inside / own.length() : 0;
    }
  }
}

TimeRange commonRange(std::optional<TimeRange> one, std::optional<TimeRange> other) {
  const TimeRange first = one.value_or(TimeRange{});
  const TimeRange second = other.value_or(TimeRange{});
  return {.from = std::max(first.from, second.from), .to = std::min(first.to, second.to)};
}

} // namespace flamelet
