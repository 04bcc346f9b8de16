#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"
#include "export/stack_formats.h"

#include <protozero/pbf_writer.hpp>

namespace flamelet {
namespace {

// The numbers of the fields are those of profile.proto.
class PprofWriter {
public:
  explicit PprofWriter(const Analysis* analysis) : analysis_(analysis), profile_(analysis->profile) {}

  Exported write() && {
    for (const Metric& stored : profile_->metrics) {
      const bool isChosen = stored.name == analysis_->metric.name;
      if (isChosen || !analysis_->base) addType(isChosen ? analysis_->metric : stored);
    }
    addLocations();
    for (const SampleId sample : analysis_->isChosen.ids()) {
      if (analysis_->isChosen[sample] != 0) addSample(sample, nullptr);
      if (analysis_->base && analysis_->isInBase[sample] != 0) addSample(sample, &*analysis_->base);
    }
    addRecording();
    for (const StringId text : strings_.ids()) out_.add_string(6, strings_[text].data(), strings_[text].size());
    return std::move(exported_);
  }

private:
  struct Type {
    const Metric* metric;
    double factor = 1;
    double owed = 0; // what rounding has held back so far
  };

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

  // Values are whole there, so fractions of a time or size move to its smallest unit.
  void addType(const Metric& metric) {
    const UnitScale scale = scaleOf(metric.unit);
    const bool moves =
        scale.factor > 1 && std::ranges::any_of(metric.values, [](double value) { return value != std::trunc(value); });
    types_.push_back({.metric = &metric, .factor = moves ? scale.factor : 1});
    addValueType(1, metric.name,
                 moves ? std::array{"nanoseconds", "bytes"}[static_cast<size_t>(scale.dimension)]
                       : std::string_view(metric.unit));
  }

  // A frame keeps its file and line, unless the grouping has made something else of it.
  void addLocations() {
    const StackTree& stacks = analysis_->stacks;
    Interner<uint32_t, uint64_t> locations;
    locationOf_.add(0);
    for (const StackId stack : parentsFirst(stacks.parent)) {
      const FrameId frame = analysis_->query.by >= GroupBy::File ? kNone<FrameId> : stacks.frame[stack];
      const size_t known = locations.size();
      const int64_t id = locationOf_[locationOf_.add(locations.intern(pairOf(frame, stacks.group[stack])) + 1)];
      if (locations.size() == known) continue;
      const SourceLine source =
          frame == kNone<FrameId> || profile_->isOfSpans() ? SourceLine{} : sourceOf(*profile_, frame);
      std::string function;
      add(function, 1, id);
      add(function, 2, analysis_->grouping.names[stacks.group[stack]]);
      add(function, 4, source.file);
      addPart(exported_.bytes, 5, function);
      std::string line;
      add(line, 1, id);
      add(line, 2, source.line);
      std::string location;
      add(location, 1, id);
      addPart(location, 4, line);
      addPart(exported_.bytes, 4, location);
    }
  }

  void addLabel(std::string& sample, std::string_view key, std::string_view value, const Label* stored) {
    std::string label;
    add(label, 1, key);
    const std::optional<double> number = stored != nullptr && stored->isNumber ? parseDecimal(value) : std::nullopt;
    // A number that is 0, or too long for a double, would not come back as it is.
    if (number && *number != 0 && std::abs(*number) < 9e15) {
      add(label, 3, static_cast<int64_t>(*number));
      add(label, 4, profile_->strings[stored->unit]);
    } else {
      add(label, 2, value);
    }
    addPart(sample, 3, label);
  }

  void addSample(SampleId sample, const Metric* base) {
    const StackTree& stacks = analysis_->stacks;
    if (stacks.ofSample[sample] == kNone<StackId>) return;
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
      if (!analysis_->base || key != kPprofBaseKey) addLabel(message, key, profile_->strings[label.value], &label);
    }
    if (base != nullptr) addLabel(message, kPprofBaseKey, "true", nullptr);
    addPart(exported_.bytes, 2, message);
  }

  void addRecording() {
    std::string& out = exported_.bytes;
    const Recording& first = *profile_->recordings.begin();
    int64_t duration = 0;
    for (const Recording& recording : profile_->recordings) {
      duration += std::min(recording.durationNs.value_or(0), INT64_MAX - duration);
      for (const std::string& comment : recording.comments) add(out, 13, comment);
    }
    add(out, 9, first.startNs.value_or(0));
    add(out, 10, duration);
    if (first.period) addValueType(11, analysis_->metric.name, first.periodUnit);
    add(out, 12, first.period.value_or(0));
    add(out, 14, analysis_->metric.name);
  }

  const Analysis* analysis_;
  const Profile* profile_;
  Exported exported_;
  protozero::pbf_writer out_{exported_.bytes};
  StringPool strings_;
  std::vector<Type> types_;
  Column<StackId, uint32_t> locationOf_;
};

} // namespace

Exported asPprof(const Analysis& analysis) {
  Exported exported = PprofWriter(&analysis).write();
  if (analysis.base && analysis.base->name == analysis.metric.name && analysis.profile->metrics.size() > 1)
    exported.loss = concat("A comparison is written for its metric alone, ", analysis.metric.name, ". ", exported.loss);
  return exported;
}

} // namespace flamelet
