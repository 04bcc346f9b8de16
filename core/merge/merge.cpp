#include "merge/merge.h"

#include "base/text.h"
#include "base/unique_names.h"
#include "base/units.h"
#include "merge/merge_traces.h"
#include "read/profile_builder.h"

#include <algorithm>

namespace flamelet {
namespace {

std::string metricList(const Document& document) {
  std::string list;
  for (const Metric& metric : std::get<Profile>(document.content).metrics) {
    list += concat(list.empty() ? "" : ", ", metric.name, " (", metric.unit, ')');
  }
  return concat(document.name, " has ", list);
}

// Appends one file's values, if it has this metric in a unit that converts.
bool appendValues(Metric& merged, const Profile& profile) {
  const auto own = std::ranges::find(profile.metrics, merged.name, &Metric::name);
  const std::optional<double> factor =
      own == profile.metrics.end() ? std::nullopt : conversionFactor(own->unit, merged.unit);
  if (!factor) return false;
  for (const double value : own->values) merged.values.add(value * *factor);
  merged.isUnitAssumed &= own->isUnitAssumed;
  if (own->kind != merged.kind) merged.kind = MetricKind::Unknown;
  // The coarsest tick, so that the noise is never understated.
  merged.valuePerSample =
      merged.kind == MetricKind::Sampled ? std::max(merged.valuePerSample, own->valuePerSample * *factor) : 0;
  return true;
}

Result<std::vector<Metric>> mergeMetrics(std::span<const Document> documents, Warnings& warnings) {
  std::vector<Metric> metrics;
  for (const Metric& metric : std::get<Profile>(documents.front().content).metrics) {
    metrics.push_back({.name = metric.name, .unit = metric.unit, .kind = metric.kind, .isUnitAssumed = true});
  }
  // The finest unit, so that the order of the files does not matter.
  for (const Document& document : documents) {
    for (Metric& metric : metrics) {
      const std::vector<Metric>& all = std::get<Profile>(document.content).metrics;
      const auto own = std::ranges::find(all, metric.name, &Metric::name);
      if (own != all.end() && conversionFactor(own->unit, metric.unit).value_or(1) < 1) metric.unit = own->unit;
    }
  }
  for (const Document& document : documents) {
    std::erase_if(metrics, [&](Metric& metric) { return !appendValues(metric, std::get<Profile>(document.content)); });
    if (metrics.empty()) {
      return badInput(concat("The files share no metric, so they cannot be merged or compared: ",
                             metricList(documents.front()), ", but ", metricList(document), "."));
    }
  }
  for (const Document& document : documents) {
    const auto describe = [&] {
      return concat("Only the metrics that every file has were kept, though ", metricList(document), ".");
    };
    warnings.add("unshared-metrics", describe, std::get<Profile>(document.content).metrics.size() - metrics.size());
  }
  return metrics;
}

Column<StackId, StackId> copyStacks(const Profile& profile, ProfileBuilder& builder) {
  Column<FrameId, FrameId> frames;
  for (Frame frame : profile.frames) {
    const Function& function = profile.functions[frame.function];
    frame.function = builder.function({.name = builder.string(profile.strings[function.name]),
                                       .file = builder.string(profile.strings[function.file])});
    frames.add(builder.frame(frame));
  }
  Column<StackId, StackId> stacks(1, kRoot<StackId>);
  for (const StackId stack : parentsFirst(profile.stacks.parent)) {
    stacks.add(builder.stacks().child(stacks[profile.stacks.parent[stack]], frames[profile.stacks.frame[stack]]));
  }
  return stacks;
}

// Each sample gains the name of its recording. Those that were merged before lose the name that they had then.
void copySamples(const Profile& profile, std::span<const std::string> names, size_t firstRecording,
                 ProfileBuilder& builder) {
  const auto copy = [&](StringId text) { return builder.string(profile.strings[text]); };
  const Column<StackId, StackId> stacks = copyStacks(profile, builder);
  Interner<uint32_t, uint64_t> known;
  std::vector<LabelSetId> sets;
  for (const SampleId sample : profile.samples.stack.ids()) {
    const RecordingId recording = profile.samples.recording[sample];
    const uint32_t place = known.intern(pairOf(recording, profile.samples.labels[sample]));
    if (place == sets.size()) {
      std::vector<LabelId> members = {
          builder.label({.key = builder.string("file"), .value = builder.string(names[indexOf(recording)])})};
      for (LabelSetId at = profile.samples.labels[sample]; at != kRoot<LabelSetId>; at = profile.labelSets.parent[at]) {
        const Label& label = profile.labels[profile.labelSets.label[at]];
        if (profile.strings[label.key] == "file" && profile.strings[label.value] == profile.recordings[recording].name)
          continue;
        members.push_back(builder.label({.key = copy(label.key),
                                         .value = copy(label.value),
                                         .unit = copy(label.unit),
                                         .isNumber = label.isNumber}));
      }
      sets.push_back(builder.labelSet(std::move(members)));
    }
    builder.addSample(stacks[profile.samples.stack[sample]], sets[place],
                      idAt<RecordingId>(firstRecording + indexOf(recording)));
  }
}

void copyTimes(std::span<const Document> documents, Profile& merged) {
  const auto chronologyOf = [](const Document& document) { return std::get<Profile>(document.content).chronology; };
  if (std::ranges::adjacent_find(documents, std::not_equal_to{}, chronologyOf) != documents.end()) return;
  merged.chronology = chronologyOf(documents.front());
  for (const Document& document : documents) {
    for (const Interval time : std::get<Profile>(document.content).samples.time) merged.samples.time.add(time);
  }
}

Result<Content> mergeProfiles(std::span<const Document> documents, Warnings& warnings) {
  Result<std::vector<Metric>> metrics = mergeMetrics(documents, warnings);
  if (!metrics) return std::unexpected(metrics.error());
  ProfileBuilder builder(&warnings);
  Column<RecordingId, Recording> recordings;
  UniqueNames fileNames;
  for (const Document& document : documents) {
    const auto& profile = std::get<Profile>(document.content);
    std::vector<std::string> names;
    for (Recording recording : profile.recordings) {
      recording.name = names.emplace_back(fileNames.unlikeTheOthers(recording.name));
      recordings.add(std::move(recording));
    }
    copySamples(profile, names, recordings.size() - names.size(), builder);
  }
  const auto& first = std::get<Profile>(documents.front().content);
  const auto found = std::ranges::find(*metrics, first.metrics[first.defaultMetric].name, &Metric::name);
  const size_t defaultMetric = std::min<size_t>(found - metrics->begin(), metrics->size() - 1);
  Profile merged = std::move(builder).finish(std::move(*metrics), defaultMetric, std::move(recordings));
  copyTimes(documents, merged);
  return merged;
}

} // namespace

Result<Document> merge(std::span<const Document> documents, size_t baseCount) {
  const Document& first = documents.front();
  Document merged{.name = concat(documents[baseCount % documents.size()].name, " and ", documents.size() - 1, " more"),
                  .format = first.format};
  for (const Document& document : documents) {
    if (document.content.index() != first.content.index()) {
      return badInput(concat(first.name, " and ", document.name,
                             " cannot be merged or compared: one is a profile and the other holds spans."));
    }
    if (document.cover && document.cover->isRedacted && std::holds_alternative<Profile>(document.content)) {
      return badInput(concat(document.name, " is redacted, and its stand-ins mean nothing in another file. Open the "
                                            "originals together, and redact that."));
    }
    if (document.format != first.format) merged.format = "mixed";
    for (const Warning& warning : document.warnings.list()) {
      merged.warnings.add(warning.code, concat(document.name, ": ", warning.message), warning.count);
    }
  }
  Result<Content> content = std::holds_alternative<Profile>(first.content)
                                ? mergeProfiles(documents, merged.warnings)
                                : Result<Content>(mergeTraces(documents, baseCount));
  if (!content) return std::unexpected(content.error());
  merged.content = std::move(*content);
  return merged;
}

} // namespace flamelet
