#include "present/profile/profile_facts.h"

#include "base/text.h"
#include "diff/request_spread.h"
#include "query/recordings.h"
#include "query/totals.h"
#include "text/quantities.h"

#include <algorithm>
#include <cmath>

namespace flamelet {
namespace {

// Counts the file's records if the number of samples is not known.
Entry sampleCount(const Profile& profile, const Metric& metric, size_t records) {
  if (metric.kind != MetricKind::Sampled)
    return {.label = "Records", .text = fullQuantityText(static_cast<double>(records), "")};
  return {.label = "Samples", .text = fullQuantityText(countSamples(profile, metric), "")};
}

std::vector<Entry> aggregateFacts(const QueryResult& result) {
  const BaseAndNew requests = countRequests(result);
  const auto entry = [](std::string label, double count) {
    return Entry{.label = std::move(label), .text = fullQuantityText(count, "")};
  };
  if (!result.base) return {entry("Traces", requests.next)};
  return {entry("Traces in the base", requests.base), entry("New traces", requests.next)};
}

// A fact that is not known has no text.
std::vector<Entry> factsOf(const Profile& profile, const std::vector<RecordingId>& ids, Entry samples) {
  const auto recordings = ids | std::views::transform([&](RecordingId id) -> auto& { return profile.recordings[id]; });
  const Recording& first = recordings.front();
  const auto allHave = [&](auto member) {
    return std::ranges::all_of(recordings, [&](const Recording& one) { return (one.*member).has_value(); });
  };
  const auto allShare = [&](auto member) {
    return std::ranges::all_of(recordings, [&](const Recording& one) { return one.*member == first.*member; });
  };

  int64_t start = INT64_MAX;
  for (const Recording& recording : recordings) start = std::min(start, recording.startNs.value_or(0));
  const std::optional<int64_t> duration = statedDuration(profile, ids);
  const bool isSummed = hasSummedDuration(profile);
  const std::string durationText =
      concat(quantityText(static_cast<double>(duration.value_or(0)), "ns"), isSummed ? " (base and new together)" : "");
  // A summed duration cannot be set beside another file's.
  const bool hasDuration = duration && (!isSummed || profile.recordings.size() == 1);
  const int64_t period = allShare(&Recording::period) ? first.period.value_or(0) : 0;
  return {{.label = "Recordings", .text = std::to_string(ids.size())},
          {.label = "Recorded", .text = allHave(&Recording::startNs) ? utcText(start) : ""},
          {.label = "Duration", .text = hasDuration ? durationText : ""},
          std::move(samples),
          {.label = "Period", .text = period > 1 ? quantityText(static_cast<double>(period), first.periodUnit) : ""},
          {.label = "Build id", .text = allShare(&Recording::buildId) ? first.buildId : "several"}};
}

std::vector<Entry> worthShowing(std::vector<Entry> facts) {
  std::erase_if(
      facts, [](const Entry& fact) { return fact.text.empty() || (fact.label == "Recordings" && fact.text == "1"); });
  return facts;
}

std::vector<Entry> comparedFacts(const QueryResult& result, const Metric& baseMetric) {
  const Profile& profile = *result.profile;
  const auto countOf = [&](const Metric& metric, const SampleFlags& isChosen) {
    // Both sides count the same thing, even if only one of them is sampled.
    const bool areSampled = baseMetric.kind == result.metric.kind;
    return sampleCount(profile, areSampled ? metric : Metric{}, std::ranges::count(isChosen, 1));
  };
  const Comparison sides = result.query.comparison.value_or(Comparison{});
  const std::vector<RecordingId> ofBase = recordingsWith(profile, result.isInBase, sides.base.files);
  const std::vector<RecordingId> ofNew = recordingsWith(profile, result.isChosen, sides.next.files);
  const std::vector<Entry> base = factsOf(profile, ofBase, countOf(baseMetric, result.isInBase));
  std::vector<Entry> facts = factsOf(profile, ofNew, countOf(result.metric, result.isChosen));
  const auto orUnknown = [](const std::string& text) { return text.empty() ? "unknown" : text; };
  for (size_t index = 0; index < facts.size(); ++index) {
    auto& [label, text, whole] = facts[index];
    // These could be mistaken for the sum of both sides, so they name the sides even when they are equal.
    const bool isAmount =
        isOneOf(label, {"Samples", "Records"}) ||
        (ofBase != ofNew && !text.empty() && (label == "Duration" || (label == "Recordings" && text != "1")));
    if (isAmount || text != base[index].text) text = bothSidesText(orUnknown(base[index].text), orUnknown(text));
  }
  return facts;
}

} // namespace

std::string bothSidesText(std::string_view base, std::string_view next) {
  return concat("base ", base, ", new ", next);
}

std::vector<Entry> profileFacts(const Profile& profile, const Metric& metric) {
  return worthShowing(
      factsOf(profile, recordingsWith(profile, {}), sampleCount(profile, metric, metric.values.size())));
}

std::vector<Entry> queryFacts(const QueryResult& result) {
  const Profile& profile = *result.profile;
  if (profile.isOfSpans()) return aggregateFacts(result);
  if (result.base) return worthShowing(comparedFacts(result, *result.base));
  const bool isOfAll = result.query.selector.empty() && result.query.files.empty();
  if (isOfAll || profile.recordings.size() == 1) return profileFacts(profile, result.metric);
  return worthShowing(factsOf(profile, recordingsWith(profile, result.isChosen),
                              sampleCount(profile, result.metric, std::ranges::count(result.isChosen, 1))));
}

} // namespace flamelet
