#include "view/profile_facts.h"

#include "diff/request_spread.h"
#include "write/quantities.h"

#include <algorithm>
#include <cmath>

namespace flamelet {
namespace {

double countSamples(const Profile& profile, const Metric& metric) {
  double magnitude = 0;
  // With a clock each record is one tick, whatever it weighs.
  const bool hasClock = profile.chronology == Chronology::Clock;
  for (const double value : metric.values)
    magnitude += hasClock && value != 0 ? metric.valuePerSample : std::abs(value);
  return std::round(magnitude / metric.valuePerSample);
}

// Where the number of ticks is not known, all that can be counted is the file's records.
Entry sampleCount(const Profile& profile, const Metric& metric, const Metric* base) {
  if (metric.kind != MetricKind::Sampled)
    return {.label = "Records", .text = fullQuantityText(static_cast<double>(metric.values.size()), "")};
  const auto textOf = [&](const Metric& side) { return fullQuantityText(countSamples(profile, side), ""); };
  if (base == nullptr || base->kind != MetricKind::Sampled) return {.label = "Samples", .text = textOf(metric)};
  return {.label = "Samples", .text = concat("base ", textOf(*base), ", new ", textOf(metric))};
}

} // namespace

std::vector<Entry> foldedFacts(const Analysis& analysis) {
  const Pair requests = countRequests(analysis);
  const auto entry = [](std::string label, double count) {
    return Entry{.label = std::move(label), .text = fullQuantityText(count, "")};
  };
  if (!analysis.base) return {entry("Traces", requests.next)};
  return {entry("Traces in the base", requests.base), entry("New traces", requests.next)};
}

std::vector<Entry> profileFacts(const Profile& profile, const Metric& metric, const Metric* base) {
  const auto& recordings = profile.recordings;
  const Recording& first = *recordings.begin();
  const auto allHave = [&](auto member) {
    return std::ranges::all_of(recordings, [&](const Recording& one) { return (one.*member).has_value(); });
  };
  const auto allShare = [&](auto member) {
    return std::ranges::all_of(recordings, [&](const Recording& one) { return one.*member == first.*member; });
  };

  std::vector<Entry> facts;
  if (recordings.size() > 1) facts.push_back({.label = "Recordings", .text = std::to_string(recordings.size())});
  if (allHave(&Recording::startNs)) {
    facts.push_back(
        {.label = "Recorded",
         .text = utcText(std::ranges::min_element(recordings, {}, &Recording::startNs)->startNs.value_or(0))});
  }
  if (allHave(&Recording::durationNs)) {
    double duration = 0;
    for (const Recording& recording : recordings) duration += static_cast<double>(recording.durationNs.value_or(0));
    facts.push_back({.label = "Duration", .text = quantityText(duration, "ns")});
  }
  facts.push_back(sampleCount(profile, metric, base));
  if (first.period.value_or(0) > 1 && allShare(&Recording::period)) {
    facts.push_back(
        {.label = "Period", .text = quantityText(static_cast<double>(first.period.value_or(0)), first.periodUnit)});
  }
  if (!allShare(&Recording::buildId)) {
    facts.push_back({.label = "Build id", .text = "several"});
  } else if (!first.buildId.empty()) {
    facts.push_back({.label = "Build id", .text = first.buildId});
  }
  return facts;
}

} // namespace flamelet
