#include "base/hash_index.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"
#include "export/stack_formats.h"
#include "model/sample_spans.h"
#include "query/recordings.h"

#include <protozero/pbf_writer.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace flamelet {
namespace {

// Field numbers are those of profile.proto.
class PprofWriter {
public:
  explicit PprofWriter(const QueryResult* result) : result_(result), profile_(result->profile) {}

  Exported write() && {
    for (const Metric& metric : metrics_) addType(metric);
    addLocations();
    addMappings();
    for (const SampleId sample : result_->isChosen.ids()) {
      if (isWritten(sample, false)) addSample(sample, nullptr);
      if (result_->base && isWritten(sample, true)) addSample(sample, &*result_->base);
    }
    addRecording();
    for (const StringId text : strings_.ids()) out_.add_string(6, strings_[text].data(), strings_[text].size());
    return std::move(exported_);
  }

private:
  struct Type {
    const Metric* metric;
    double factor = 1;
    double owed = 0; // the rounding error so far, which is carried into the next sample
  };

  // A comparison has only its own metric. The query has applied its range to that, and not to the others.
  std::vector<Metric> metricsToWrite() const {
    const Query& query = result_->query;
    const std::optional<TimeAxis> axis = query.range ? std::optional(TimeAxis(*profile_, query.unit)) : std::nullopt;
    std::vector<Metric> metrics;
    for (const Metric& stored : profile_->metrics) {
      if (stored.name == result_->metric.name) {
        metrics.push_back(result_->metric);
      } else if (!result_->base) {
        metrics.push_back(stored);
        if (axis && query.range) axis->keepOnly(*query.range, metrics.back());
      }
    }
    return metrics;
  }

  bool isWritten(SampleId sample, bool asBase) const {
    if (result_->stacks.ofSample[sample] == kNone<StackId>) return false;
    const bool keepsZeros = !hasRanges(result_->query);
    if (asBase)
      return result_->base && result_->isInBase[sample] != 0 && (keepsZeros || result_->base->values[sample] != 0);
    const auto hasValue = [&](const Metric& metric) { return metric.values[sample] != 0; };
    return result_->isChosen[sample] != 0 && (keepsZeros || std::ranges::any_of(metrics_, hasValue));
  }

  static void add(std::string& message, uint32_t field, int64_t value) {
    if (value != 0) protozero::pbf_writer(message).add_int64(field, value);
  }
  void add(std::string& message, uint32_t field, std::string_view text) {
    add(message, field, indexOf(strings_.intern(text)));
  }
  static void addPart(std::string& message, uint32_t field, const std::string& part) {
    protozero::pbf_writer(message).add_message(field, part);
  }
  static void addPacked(std::string& packed, int64_t value) {
    protozero::write_varint(std::back_inserter(packed), value);
  }

  void addValueType(uint32_t field, std::string_view type, std::string_view unit) {
    std::string message;
    add(message, 1, type);
    add(message, 2, unit);
    addPart(exported_.bytes, field, message);
  }

  // pprof's values are integers, so a time or size with fractions is converted to nanoseconds or bytes.
  void addType(const Metric& metric) {
    const UnitScale scale = scaleOf(metric.unit);
    const bool moves =
        scale.factor > 1 && std::ranges::any_of(metric.values, [](double value) { return value != std::trunc(value); });
    // The query has restored the signs of its own metric only.
    const double sign = result_->isPprofBase && metric.name != result_->metric.name ? -1 : 1;
    types_.push_back({.metric = &metric, .factor = sign * (moves ? scale.factor : 1)});
    addValueType(1, metric.name,
                 moves ? std::array{"nanoseconds", "bytes"}[static_cast<size_t>(scale.dimension)]
                       : std::string_view(metric.unit));
  }

  // False if the grouping has replaced frames with files or packages, which have no one place.
  bool keepsPlaces() const { return result_->query.by < GroupBy::File && !profile_->isOfSpans(); }

  // True if the frame can be written with no function, so that pprof can still symbolize it.
  bool isBareAddress(const Frame& frame, std::string_view name) const {
    return frame.isAddressOnly && frame.mapping != kNone<MappingId> &&
           name == unsymbolizedName(profile_->strings[profile_->mappings[frame.mapping].path]);
  }

  int64_t addFunction(GroupId group, std::string_view file, uint32_t startLine) {
    const std::string_view name = result_->grouping.names[group];
    const size_t known = functions_.size();
    const int64_t id =
        functions_.intern({.name = strings_.intern(name), .file = strings_.intern(file), .line = startLine}) + 1;
    if (functions_.size() == known) return id;
    std::string function;
    add(function, 1, id);
    add(function, 2, name);
    add(function, 4, file);
    add(function, 5, startLine);
    addPart(exported_.bytes, 5, function);
    return id;
  }

  void addLocation(int64_t id, GroupId group, FrameId frameId) {
    const bool isPlaced = frameId != kNone<FrameId>;
    const Frame frame = isPlaced ? profile_->frames[frameId] : Frame{};
    const bool isMapped = frame.mapping != kNone<MappingId>;
    std::string location;
    add(location, 1, id);
    if (isMapped) {
      add(location, 2, idOf(frame.mapping));
      isMappingUsed_[frame.mapping] = 1;
    }
    add(location, 3, static_cast<int64_t>(frame.address));
    if (!isBareAddress(frame, result_->grouping.names[group])) {
      if (isMapped) hasFunctions_[frame.mapping] = 1;
      const SourceLine source = isPlaced ? sourceOf(*profile_, frameId) : SourceLine{};
      const std::string_view file = isPlaced ? source.file : fileNamedBy(*profile_, result_->grouping, group);
      std::string line;
      add(line, 1, addFunction(group, file, isPlaced ? profile_->functions[frame.function].line : 0));
      add(line, 2, source.line);
      add(line, 3, frame.column);
      addPart(location, 4, line);
    }
    addPart(exported_.bytes, 4, location);
  }

  void addLocations() {
    const StackTree& stacks = result_->stacks;
    // Only stacks that are written get locations, so that the file names nothing that was filtered out.
    Column<StackId, uint8_t> isUsed(stacks.parent.size());
    for (const SampleId sample : stacks.ofSample.ids()) {
      if (isWritten(sample, false) || isWritten(sample, true)) isUsed[stacks.ofSample[sample]] = 1;
    }
    for (const StackId stack : childrenFirst(stacks.parent)) isUsed[stacks.parent[stack]] |= isUsed[stack];
    Interner<uint32_t, uint64_t> locations;
    locationOf_.resize(stacks.parent.size());
    for (const StackId stack : parentsFirst(stacks.parent)) {
      if (isUsed[stack] == 0) continue;
      const FrameId frame = keepsPlaces() ? stacks.frame[stack] : kNone<FrameId>;
      const size_t known = locations.size();
      const uint32_t id = locations.intern(pairOf(frame, stacks.group[stack])) + 1;
      locationOf_[stack] = id;
      if (locations.size() > known) addLocation(id, stacks.group[stack], frame);
    }
  }

  // Id 1 is kept for a main binary that has no mapping of its own.
  static int64_t idOf(MappingId mapping) { return int64_t{indexOf(mapping)} + 2; }

  void addMappings() {
    if (!keepsPlaces()) return;
    // pprof takes the first mapping for the main binary, and shows its build id as the profile's.
    const std::string_view buildId = profile_->recordings.begin()->buildId;
    if (buildId != (profile_->mappings.empty() ? "" : profile_->strings[profile_->mappings.begin()->buildId])) {
      std::string main;
      add(main, 1, 1);
      add(main, 6, buildId);
      addPart(exported_.bytes, 3, main);
    }
    for (const MappingId id : profile_->mappings.ids()) {
      if (isMappingUsed_[id] == 0 && id != MappingId{0}) continue;
      const Mapping& stored = profile_->mappings[id];
      std::string mapping;
      add(mapping, 1, idOf(id));
      add(mapping, 2, static_cast<int64_t>(stored.start));
      add(mapping, 3, static_cast<int64_t>(stored.limit));
      add(mapping, 4, static_cast<int64_t>(stored.fileOffset));
      add(mapping, 5, profile_->strings[stored.path]);
      add(mapping, 6, profile_->strings[stored.buildId]);
      add(mapping, 7, hasFunctions_[id]); // keeps pprof from replacing the names with its own
      addPart(exported_.bytes, 3, mapping);
    }
  }

  void addLabel(std::string& sample, std::string_view key, std::string_view value, const Label* stored) {
    std::string label;
    add(label, 1, key);
    const std::optional<double> number = stored != nullptr && stored->isNumber ? parseDecimal(value) : std::nullopt;
    // Readers drop a numeric label of 0, and a double cannot hold a very large one, so those are written as text.
    if (number && *number != 0 && std::abs(*number) < 9e15) {
      add(label, 3, static_cast<int64_t>(*number));
      add(label, 4, profile_->strings[stored->unit]);
    } else {
      add(label, 2, value);
    }
    addPart(sample, 3, label);
  }

  // The sample's span, or 0 if it has none or one of its labels names it already.
  SpanKey spanWithoutLabel(SampleId sample) const {
    const auto& samples = profile_->samples;
    if (samples.span.empty() || (!labelledSpans_.empty() && labelledSpans_[samples.labels[sample]] != 0)) return 0;
    return samples.span[sample];
  }

  void addSample(SampleId sample, const Metric* base) {
    const StackTree& stacks = result_->stacks;
    std::string locations;
    for (StackId stack = stacks.ofSample[sample]; stack != kRoot<StackId>; stack = stacks.parent[stack])
      addPacked(locations, locationOf_[stack]);
    std::string values;
    for (Type& type : types_) {
      const double value = (base == nullptr ? type.metric->values[sample] : -base->values[sample]) * type.factor;
      const double whole = value == std::trunc(value) ? value : std::round(value + type.owed);
      if (whole != value) exported_.loss = "pprof has whole numbers only, so values were rounded; their total is kept.";
      type.owed += value - whole;
      addPacked(values, static_cast<int64_t>(std::clamp(whole, -9.2e18, 9.2e18)));
    }
    std::string message;
    if (!locations.empty()) addPart(message, 1, locations);
    addPart(message, 2, values);
    for (LabelSetId set = profile_->samples.labels[sample]; set != kRoot<LabelSetId>;
         set = profile_->labelSets.parent[set]) {
      const Label& label = profile_->labels[profile_->labelSets.label[set]];
      const std::string_view key = profile_->strings[label.key];
      if (key == kPprofBaseKey && (result_->base || result_->isPprofBase)) continue;
      hasBaseSamples_ |= key == kPprofBaseKey;
      addLabel(message, key, profile_->strings[label.value], &label);
    }
    if (const SpanKey span = spanWithoutLabel(sample)) addLabel(message, kSpanIdLabel, toHex(span, 16), nullptr);
    if (base != nullptr) addLabel(message, kPprofBaseKey, "true", nullptr);
    addPart(exported_.bytes, 2, message);
  }

  // False if the samples are from only part of the time that the recordings state.
  bool coversDuration() const {
    if (hasRanges(result_->query)) return false;
    return !hasSummedDuration(*profile_) || (profile_->recordings.size() == 1 && (result_->base || hasBaseSamples_));
  }

  // An older snapshot has only the unit, and the period is then most likely that of the first metric in that unit.
  std::string_view periodTypeOf(const Recording& recording) const {
    if (!recording.periodType.empty()) return recording.periodType;
    const auto metric = std::ranges::find(profile_->metrics, recording.periodUnit, &Metric::unit);
    return metric == profile_->metrics.end() ? "" : std::string_view(metric->name);
  }

  void addRecording() {
    std::string& out = exported_.bytes;
    SampleFlags isTaken(result_->isChosen.size());
    for (const SampleId sample : isTaken.ids())
      isTaken[sample] = result_->isChosen[sample] != 0 || (result_->base && result_->isInBase[sample] != 0) ? 1 : 0;
    const std::vector<RecordingId> recordings = recordingsWith(*profile_, isTaken);
    const Recording& first = profile_->recordings[recordings.front()];
    for (const RecordingId recording : recordings) {
      for (const std::string& comment : profile_->recordings[recording].comments) add(out, 13, comment);
    }
    add(out, 9, first.startNs.value_or(0));
    if (coversDuration()) add(out, 10, statedDuration(*profile_, recordings).value_or(0));
    // pprof refuses to compare two profiles whose period types differ.
    if (!first.periodType.empty() || !first.periodUnit.empty()) addValueType(11, periodTypeOf(first), first.periodUnit);
    add(out, 12, first.period.value_or(0));
    add(out, 14, result_->metric.name);
  }

  const QueryResult* result_;
  const Profile* profile_;
  std::vector<Metric> metrics_ = metricsToWrite();
  Exported exported_;
  protozero::pbf_writer out_{exported_.bytes};
  StringPool strings_;
  std::vector<Type> types_;
  bool hasBaseSamples_ = false; // some of those written have the file's own `pprof::base` label
  Column<StackId, uint32_t> locationOf_;
  Interner<uint32_t, Function> functions_; // their strings are in `strings_`
  Column<MappingId, uint8_t> isMappingUsed_{profile_->mappings.size()};
  Column<MappingId, uint8_t> hasFunctions_{profile_->mappings.size()};
  Column<LabelSetId, SpanKey> labelledSpans_ = spansOfLabelSets(*profile_);
};

} // namespace

Exported asPprof(const QueryResult& result) {
  Exported exported = PprofWriter(&result).write();
  if (result.base && result.base->name == result.metric.name && result.profile->metrics.size() > 1)
    exported.loss = concat("Only the compared metric was exported: ", result.metric.name, ". ", exported.loss);
  return exported;
}

} // namespace flamelet
