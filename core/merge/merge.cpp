#include "merge/merge.h"

#include "base/text.h"
#include "base/unique_names.h"
#include "base/units.h"
#include "merge/merge_traces.h"
#include "model/profile_builder.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace flamelet {
namespace {

using Documents = std::span<const Document* const>;

std::string metricList(const Document& document) {
  std::string list;
  for (const Metric& metric : document.content.profile->metrics) {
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
  merged.isTreeEstimated |= own->isTreeEstimated;
  if (own->kind != merged.kind) merged.kind = MetricKind::Unknown;
  // Takes the longest sampling period, so that the noise is never understated.
  merged.valuePerSample =
      merged.kind == MetricKind::Sampled ? std::max(merged.valuePerSample, own->valuePerSample * *factor) : 0;
  return true;
}

Result<std::vector<Metric>> mergeMetrics(Documents documents, Warnings& warnings) {
  std::vector<Metric> metrics;
  for (const Metric& metric : documents.front()->content.profile->metrics) {
    metrics.push_back({.name = metric.name, .unit = metric.unit, .kind = metric.kind, .isUnitAssumed = true});
  }
  // Takes the finest unit, so that the order of the files does not matter.
  for (const Document* document : documents) {
    for (Metric& metric : metrics) {
      const std::vector<Metric>& all = document->content.profile->metrics;
      const auto own = std::ranges::find(all, metric.name, &Metric::name);
      if (own != all.end() && conversionFactor(own->unit, metric.unit).value_or(1) < 1) metric.unit = own->unit;
    }
  }
  for (const Document* document : documents) {
    std::erase_if(metrics, [&](Metric& metric) { return !appendValues(metric, *document->content.profile); });
    if (metrics.empty()) {
      return badInput(concat("The files share no metric, so they cannot be merged or compared: ",
                             metricList(*documents.front()), ", but ", metricList(*document), "."));
    }
  }
  for (const Document* document : documents) {
    const auto describe = [&] {
      return concat("Only the metrics that every file has were kept, though ", metricList(*document), ".");
    };
    warnings.add("unshared-metrics", describe, document->content.profile->metrics.size() - metrics.size());
  }
  return metrics;
}

// Labels each sample with its recording's name as `file`, replacing the label from any earlier merge.
void copySamples(const Profile& profile, std::span<const std::string> names, size_t firstRecording,
                 ProfileBuilder& builder) {
  const auto copy = [&](StringId text) { return builder.string(profile.strings[text]); };
  const Column<StackId, StackId> stacks = builder.copyStacks(profile);
  Interner<uint32_t, uint64_t> known;
  std::vector<LabelSetId> sets;
  for (const SampleId sample : profile.samples.stack.ids()) {
    const RecordingId recording = profile.samples.recording[sample];
    const uint32_t place = known.intern(pairOf(recording, profile.samples.labels[sample]));
    if (place == sets.size()) {
      std::vector<LabelId> members = {
          builder.label({.key = builder.string(kFileKey), .value = builder.string(names[indexOf(recording)])})};
      for (LabelSetId at = profile.samples.labels[sample]; at != kRoot<LabelSetId>; at = profile.labelSets.parent[at]) {
        const Label& label = profile.labels[profile.labelSets.label[at]];
        if (profile.strings[label.key] == kFileKey &&
            profile.strings[label.value] == profile.recordings[recording].name)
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

void copyTimes(Documents documents, Profile& merged) {
  const auto chronologyOf = [](const Document* document) { return document->content.profile->chronology; };
  if (std::ranges::adjacent_find(documents, std::not_equal_to{}, chronologyOf) != documents.end()) return;
  merged.chronology = chronologyOf(documents.front());
  for (const Document* document : documents) {
    for (const Interval time : document->content.profile->samples.time) merged.samples.time.add(time);
  }
}

void copySpanLinks(Documents documents, Profile& merged) {
  size_t samples = 0;
  for (const Document* document : documents) {
    const auto& own = document->content.profile->samples;
    if (!own.span.empty()) merged.samples.span.resize(samples);
    for (const SpanKey span : own.span) merged.samples.span.add(span);
    samples += own.stack.size();
  }
  if (!merged.samples.span.empty()) merged.samples.span.resize(samples);
}

void copyExcerpts(Documents documents, Profile& merged) {
  size_t firstRecording = 0;
  for (const Document* document : documents) {
    const Profile& profile = *document->content.profile;
    for (const SourceExcerpt& one : profile.excerpts) {
      merged.excerpts.push_back({.recording = idAt<RecordingId>(firstRecording + indexOf(one.recording)),
                                 .file = merged.strings.intern(profile.strings[one.file]),
                                 .firstLine = one.firstLine,
                                 .text = merged.strings.intern(profile.strings[one.text])});
    }
    firstRecording += profile.recordings.size();
  }
}

Result<Profile> mergeProfiles(Documents documents, Warnings& warnings) {
  Result<std::vector<Metric>> metrics = mergeMetrics(documents, warnings);
  if (!metrics) return std::unexpected(metrics.error());
  ProfileBuilder builder(&warnings);
  Column<RecordingId, Recording> recordings;
  UniqueNames fileNames;
  for (const Document* document : documents) {
    const auto& profile = *document->content.profile;
    std::vector<std::string> names;
    for (Recording recording : profile.recordings) {
      recording.name = names.emplace_back(fileNames.unlikeTheOthers(recording.name));
      recordings.add(std::move(recording));
    }
    copySamples(profile, names, recordings.size() - names.size(), builder);
  }
  const auto& first = *documents.front()->content.profile;
  const auto found = std::ranges::find(*metrics, first.metrics[first.defaultMetric].name, &Metric::name);
  const size_t defaultMetric = std::min<size_t>(found - metrics->begin(), metrics->size() - 1);
  Profile merged = std::move(builder).finish(std::move(*metrics), defaultMetric, std::move(recordings));
  copyTimes(documents, merged);
  copySpanLinks(documents, merged);
  copyExcerpts(documents, merged);
  return merged;
}

// A comparison is of profiles if there are any, and then each side needs one.
Result<void> requireProfileOnEachSide(std::span<const Document> documents, size_t baseCount) {
  const auto hasProfile = [](const Document& one) { return one.content.profile != nullptr; };
  if (baseCount == 0 || baseCount >= documents.size() ||
      std::ranges::any_of(documents.first(baseCount), hasProfile) ==
          std::ranges::any_of(documents.subspan(baseCount), hasProfile))
    return {};
  return badInput(concat(documents.front().name, " and ", documents[baseCount].name,
                         " cannot be compared: one is a profile and the other holds spans."));
}

} // namespace

Result<Document> merge(std::span<Document> documents, size_t baseCount) {
  if (const Result<void> shared = requireProfileOnEachSide(documents, baseCount); !shared)
    return std::unexpected(shared.error());
  const Document& first = documents.front();
  Document merged{.name = concat(documents[baseCount % documents.size()].name, " and ", documents.size() - 1, " more"),
                  .format = first.format};
  std::vector<const Document*> withProfile;
  std::vector<const Traces*> traces;
  size_t baseTraces = 0;
  for (const Document& document : documents) {
    if (document.header && document.header->isRedacted && document.content.profile) {
      return badInput(concat(document.name,
                             " is redacted, so its placeholder names cannot be matched with another file's. Open the "
                             "originals together, and redact that."));
    }
    if (document.format != first.format) merged.format = "mixed";
    for (const Warning& warning : document.warnings.list()) {
      merged.warnings.add(warning.code, concat(document.name, ": ", warning.message), warning.count);
    }
    if (document.content.profile) withProfile.push_back(&document);
    if (document.content.traces) traces.push_back(document.content.traces.get());
    if (std::cmp_less(&document - &first, baseCount)) baseTraces = traces.size();
  }
  if (withProfile.size() == 1) {
    merged.content.profile = std::move(documents[withProfile.front() - &first].content.profile);
  } else if (!withProfile.empty()) {
    Result<Profile> profile = mergeProfiles(withProfile, merged.warnings);
    if (!profile) return std::unexpected(profile.error());
    merged.content.profile = std::make_unique<Profile>(std::move(*profile));
  }
  if (!traces.empty()) merged.content.traces = std::make_unique<Traces>(mergeTraces(traces, baseTraces));
  return merged;
}

} // namespace flamelet
