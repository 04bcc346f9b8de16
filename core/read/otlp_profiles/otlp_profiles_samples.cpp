#include "base/bad_input.h"
#include "base/text.h"
#include "base/units.h"
#include "model/sample_spans.h"
#include "model/span_keys.h"
#include "read/common/metric_kinds.h"
#include "read/otlp_profiles/otlp_profiles_message.h"

namespace flamelet::otlp_profiles {
namespace {

// Returns the index if the table has such an entry.
size_t within(uint64_t index, size_t size, std::string_view noun) {
  if (index >= size)
    throw BadInput(
        concat("The OTLP profile is damaged: ", noun, ' ', index, " is used, but the table has ", size, '.'));
  return static_cast<size_t>(index);
}

uint32_t placeOf(uint64_t number) { return number <= UINT32_MAX ? static_cast<uint32_t>(number) : 0; }

// Revisions 1.8 and 1.9 number a sample's values, attributes and link 2, 3 and 4. Later ones have 4, 2 and 3.
bool hasOldNumbering(const Message& message) {
  if (message.seemsOld != message.seemsNew) return message.seemsOld;
  const auto areBelow = [](std::span<const uint64_t> indexes, size_t size) {
    return std::ranges::all_of(indexes, [&](uint64_t index) { return index < std::max<size_t>(size, 1); });
  };
  const auto& [attributes, links, values] = message.sampleFields;
  for (size_t sample = 0; sample < values.size(); ++sample) {
    if (values[sample].empty() && message.timestamps[sample].empty() && !attributes[sample].empty()) return true;
    if (!areBelow(attributes[sample], message.attributes.size())) return true;
    if (links[sample].size() > 1 || !areBelow(links[sample], message.links.size())) return true;
  }
  return false;
}

class Resolver {
public:
  Resolver(const Message* message, SampleLog* log)
      : message_(*message), log_(*log), builder_(log->builder()), isOld_(hasOldNumbering(*message)),
        stacks_(message->stacks.size(), kNone<StackId>), frames_(message->locations.size()),
        labels_(message->attributes.size()) {
    for (const std::string& text : message_.strings) strings_.push_back(builder_.string(text));

    for (const LocationEntry& mapping : message_.mappings) mappings_.push_back(mappingOf(mapping));
  }

  void run() {
    for (size_t index = 0; index < message_.profiles.size(); ++index) {
      const ProfileEntry& profile = message_.profiles[index];
      const size_t end = index + 1 < message_.profiles.size() ? message_.profiles[index + 1].firstSample
                                                              : message_.sampleStacks.size();
      const size_t metric = metricOf(profile);
      noteRecording(profile);
      const std::vector<LabelId> shared = labelsOf(profile);
      for (size_t sample = profile.firstSample; sample < end; ++sample) addSample(sample, profile, metric, shared);
    }
  }

private:
  StringId string(uint64_t index) const {
    return index == 0 ? StringId::Empty : strings_[within(index, strings_.size(), "string")];
  }
  std::string_view text(uint64_t index) const { return builder_.text(string(index)); }

  StringId keyOf(const AttributeEntry& attribute) {
    return attribute.key.empty() ? string(attribute.numbers[Part::KeyIndex]) : builder_.string(attribute.key);
  }

  StringId valueOf(const AttributeEntry& attribute) {
    return attribute.valueKind == Part::TextIndexValue ? string(attribute.numbers[Part::TextIndexValue])
                                                       : builder_.string(attribute.text);
  }

  LabelId labelOf(const AttributeEntry& attribute) {
    if (keyOf(attribute) == StringId::Empty) return kNone<LabelId>;
    if (attribute.valueKind == Part::Unread) {
      log_.warnings().add("skipped-attributes",
                          "Attributes that are empty, or are lists, maps or bytes, were left out.");
      return kNone<LabelId>;
    }
    return builder_.label({.key = keyOf(attribute),
                           .value = valueOf(attribute),
                           .unit = string(attribute.numbers[Part::UnitIndex]),
                           .isNumber = attribute.valueKind == Part::IntValue});
  }

  LabelId labelAt(uint64_t index) {
    if (index == 0 && labels_.empty()) return kNone<LabelId>;
    const size_t row = within(index, labels_.size(), "attribute");
    std::optional<LabelId>& label = labels_[row];
    if (!label) label = labelOf(message_.attributes[row]);
    return *label;
  }

  StringId valueAmong(std::span<const uint64_t> indexes, std::string_view key) {
    for (const uint64_t index : indexes) {
      const AttributeEntry& attribute = message_.attributes[within(index, labels_.size(), "attribute")];
      if (builder_.text(keyOf(attribute)) == key) return valueOf(attribute);
    }
    return StringId::Empty;
  }

  MappingId mappingOf(const LocationEntry& entry) {
    const Mapping mapping{.path = string(entry.numbers[Part::FileIndex]),
                          .buildId = valueAmong(entry.attributes, "process.executable.build_id.gnu"),
                          .start = entry.numbers[Part::Start],
                          .limit = entry.numbers[Part::Limit],
                          .fileOffset = entry.numbers[Part::FileOffset]};
    return mapping == Mapping{} ? kNone<MappingId> : builder_.mapping(mapping);
  }

  // From the innermost inlined function.
  std::vector<FrameId> framesOf(const LocationEntry& location) {
    const uint64_t mapping = location.numbers[Part::MappingIndex];
    Frame place{.mapping = mapping == 0 && mappings_.empty() ? kNone<MappingId>
                                                             : mappings_[within(mapping, mappings_.size(), "mapping")],
                .address = location.numbers[Part::Address]};
    const bool isKernel = builder_.text(valueAmong(location.attributes, "profile.frame.type")) == "kernel";
    place.kind = isKernel ? FrameKind::Kernel : builder_.kindIn(place.mapping);
    std::vector<FrameId> frames;
    for (const Numbers& line : location.lines) {
      const Numbers& function =
          message_.functions[within(line[Part::FunctionIndex], message_.functions.size(), "function")];
      const StringId name = string(
          function[string(function[Part::NameIndex]) == StringId::Empty ? Part::SystemNameIndex : Part::NameIndex]);
      if (name == StringId::Empty) continue;
      Frame frame = place;
      frame.function = builder_.function(
          {.name = name, .file = string(function[Part::FileIndex]), .line = placeOf(function[Part::LineNumber])});
      frame.line = placeOf(line[Part::LineNumber]);
      frame.column = placeOf(line[Part::Column]);
      if (&line != &location.lines.back()) frame.kind = FrameKind::Inlined;
      frames.push_back(builder_.frame(frame));
    }
    if (frames.empty()) frames.push_back(builder_.unsymbolizedFrame(place));
    return frames;
  }

  StackId stackAt(uint64_t index) {
    StackId& stack = stacks_[within(index, stacks_.size(), "stack")];
    if (stack != kNone<StackId>) return stack;
    stack = kRoot<StackId>;
    for (const uint64_t location : message_.stacks[static_cast<size_t>(index)] | std::views::reverse) {
      const size_t row = within(location, frames_.size(), "location");
      if (frames_[row].empty()) frames_[row] = framesOf(message_.locations[row]);
      for (const FrameId frame : frames_[row] | std::views::reverse) stack = builder_.stacks().child(stack, frame);
    }
    return stack;
  }

  // A profile has one type. Those with the same type and unit add up.
  size_t metricOf(const ProfileEntry& profile) {
    const std::string_view type = text(profile.sampleType[Part::TypeIndex]);
    const std::string_view unit = text(profile.sampleType[Part::UnitIndex]);
    const size_t metric = log_.metric(type.empty() ? "value" : type, unit, MetricKind::Unknown);
    return log_.metrics()[metric].unit == unit ? metric
                                               : log_.metric(concat(type, ' ', unit), unit, MetricKind::Unknown);
  }

  void noteRecording(const ProfileEntry& profile) {
    Recording& recording = log_.recording();
    if (const auto period = static_cast<int64_t>(profile.numbers[Part::Period]); period != 0 && !recording.period) {
      recording.period = period;
      recording.periodType = text(profile.periodType[Part::TypeIndex]);
      recording.periodUnit = text(profile.periodType[Part::UnitIndex]);
    }
    const int64_t start = timeOf(profile.numbers[Part::Time]);
    if (start == 0) return;
    const int64_t end = std::max(start + timeOf(profile.numbers[Part::Duration]),
                                 recording.startNs.value_or(0) + recording.durationNs.value_or(0));
    recording.startNs = std::min(start, recording.startNs.value_or(start));
    if (end > start) recording.durationNs = end - recording.startNs.value_or(start);
  }

  static int64_t timeOf(uint64_t nanoseconds) {
    return static_cast<int64_t>(std::min<uint64_t>(nanoseconds, kLatestNs));
  }

  std::vector<LabelId> labelsOf(const ProfileEntry& profile) {
    if (profile.resource != resource_) {
      resource_ = profile.resource;
      resourceLabels_.clear();
      for (const AttributeEntry& attribute : message_.resources[resource_])
        resourceLabels_.push_back(labelOf(attribute));
    }
    std::vector<LabelId> labels = resourceLabels_;
    for (const uint64_t index : profile.oldAttributes.empty() ? profile.attributes : profile.oldAttributes)
      labels.push_back(labelAt(index));
    return labels;
  }

  void addLinkLabels(uint64_t index, std::vector<LabelId>& labels) {
    if (index == 0) return;
    const auto& [traceId, spanId] = message_.links[within(index, message_.links.size(), "link")];
    const TraceKey trace = parseTraceKey(traceId);
    const SpanKey span = parseSpanKey(spanId).key;
    const auto add = [&](std::string_view key, const std::string& value) {
      labels.push_back(builder_.label({.key = builder_.string(key), .value = builder_.string(value)}));
    };
    if (trace != TraceKey{}) add("trace_id", toHex(trace.high, 16) + toHex(trace.low, 16));
    if (span != 0) add(kSpanIdLabel, toHex(span, 16));
  }

  // `values` are observations of the profile's one type, one for each timestamp if there are any. Without values, each
  // timestamp counts once.
  void addSample(size_t sample, const ProfileEntry& profile, size_t metric, std::vector<LabelId> labels) {
    const std::span<const uint64_t> values = message_.sampleFields[isOld_ ? 0 : 2][sample];
    for (const uint64_t index : message_.sampleFields[isOld_ ? 1 : 0][sample]) labels.push_back(labelAt(index));
    for (const uint64_t index : message_.sampleFields[isOld_ ? 2 : 1][sample]) addLinkLabels(index, labels);
    std::erase(labels, kNone<LabelId>);
    const LabelSetId set = builder_.labelSet(std::move(labels));
    const StackId stack = stackAt(message_.sampleStacks[sample]);
    const std::span<const uint64_t> times = message_.timestamps[sample];
    const auto signedValue = [](uint64_t value) { return static_cast<double>(static_cast<int64_t>(value)); };
    const double periodNs = signedValue(profile.numbers[Part::Period]) *
                            conversionFactor(text(profile.periodType[Part::UnitIndex]), "ns").value_or(0);
    const std::optional<double> nanosecondsInUnit = conversionFactor(log_.metrics()[metric].unit, "ns");
    const auto add = [&](double value, size_t timeIndex) {
      std::optional<Interval> time;
      if (timeIndex < times.size()) {
        const int64_t from = timeOf(times[timeIndex]);
        time = {.from = from, .to = from + wholeNanoseconds(value * nanosecondsInUnit.value_or(periodNs))};
      }
      log_.addSample(stack, set, time);
      log_.setValue(metric, value);
    };
    if (values.empty() || values.size() == times.size()) {
      for (size_t index = 0; index < times.size(); ++index) add(values.empty() ? 1 : signedValue(values[index]), index);
      return;
    }
    double sum = 0;
    for (const uint64_t value : values) sum += signedValue(value);
    add(sum, 0);
  }

  const Message& message_;
  SampleLog& log_;
  ProfileBuilder& builder_;
  bool isOld_;

  // By their positions in the dictionary.
  std::vector<StringId> strings_;

  std::vector<MappingId> mappings_;
  std::vector<StackId> stacks_;
  std::vector<std::vector<FrameId>> frames_;
  std::vector<std::optional<LabelId>> labels_;

  size_t resource_ = SIZE_MAX;
  std::vector<LabelId> resourceLabels_;
};

} // namespace

void addSamples(const Message& message, SampleLog& log) {
  if (message.stacks.size() == 0 && !message.sampleStacks.empty()) {
    throw BadInput("This OTLP profile has no table of stacks. It is cut short, or from before revision 1.8 of the "
                   "protocol, which is not read. Export it as pprof, or update the profiler.");
  }
  Resolver(&message, &log).run();
}

Profile profileFrom(SampleLog log) {
  if (log.metrics().empty()) throw BadInput("This is OTLP, but it holds no profile.");
  distrustAbsurdTimes(log.recording(), log.warnings());
  inferMetricKinds(log.metrics(), log.recording());
  const size_t defaultMetric = log.firstMetricOf({"cpu", "samples"});
  Profile profile = std::move(log).finishSinceEpoch(defaultMetric);
  linkSamplesToSpans(profile);
  return profile;
}

} // namespace flamelet::otlp_profiles
