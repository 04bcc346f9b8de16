#include "present/profile/series_findings.h"

#include "diff/trends.h"
#include "findings/metric_words.h"
#include "present/profile/cause_text.h"
#include "present/profile/series_chart.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr size_t kMostTested = 30;

// A comparison alone takes the point for granted, so its causes must also be steps by their own values.
bool stepsAt(const QueryResult& result, const Series& series, Split split, const Cause& cause) {
  constexpr double kLeastDeviation = 3;
  const Series under =
      seriesByFunction(result, metricUnder(result, result.metric, cause.function), series.recordings, 0);
  const auto own = static_cast<size_t>(std::ranges::find(series.parts, cause.function) - series.parts.begin());
  const auto isStep = [&](const SeriesValues& values) {
    return deviationAt(values, series, result.metric, split) * std::copysign(1, cause.growth) >= kLeastDeviation;
  };
  return isStep(under.totals) || (own < series.parts.size() && isStep(series.values[own]));
}

void addSteps(const ProfilePresenter& presenter, const Series& series, Split split, std::vector<Finding>& findings) {
  constexpr size_t kMostCauses = 3;
  const QueryResult& result = presenter.result();
  const Profile& profile = *result.profile;
  const std::span<const RecordingId> all = series.recordings;
  Query query = result.query;
  query.files.clear();
  query.comparison = {.base = {.files = namesOf(profile, all.subspan(split.from, split.at - split.from))},
                      .next = {.files = namesOf(profile, all.subspan(split.at, split.to - split.at))}};
  const auto compared = ProfilePresenter::of(profile, query, presenter.patterns(), &presenter);
  if (!compared) return;
  const Recording& first = profile.recordings[all[split.at]];
  const size_t before = findings.size();
  for (const std::vector<Cause>* causes : {&(*compared)->causes().regressions, &(*compared)->causes().improvements}) {
    for (const Cause& cause : *causes) {
      if (findings.size() - before == kMostCauses || cause.function == GroupId::Empty ||
          !stepsAt(result, series, split, cause))
        continue;
      Finding& finding = findings.emplace_back(findingFor(**compared, cause));
      finding.kind = "step";
      finding.title = concat("From ", baseName(first.name), " on, ", finding.title);
      finding.detail = concat("The base is the ", countText(split.at - split.from, "recording"),
                              " before it, and the new side the ", split.to - split.at, " from there on",
                              first.startNs ? concat(" (", utcText(*first.startNs), ')') : "", ". ", finding.detail);
      finding.share = std::abs(finding.share);
      finding.sides = query.comparison;
    }
  }
}

void addLeaks(const ProfilePresenter& presenter, const Series& series, std::vector<Finding>& findings) {
  constexpr double kLeastShare = 0.02;
  constexpr size_t kMostLeaks = 3;
  const QueryResult& result = presenter.result();
  const Profile& profile = *result.profile;
  const std::span<const RecordingId> all = series.recordings;
  for (size_t part = 0; part < series.parts.size() && findings.size() < kMostLeaks; ++part) {
    const SeriesValues& values = series.values[part];
    const double growth = values.back() - values.front();
    if (growth < kLeastShare * series.totals.back() || !growsSteadily(values, series.parts.size())) continue;
    findings.push_back(
        {.kind = "leak",
         .title = concat("A possible leak: what ", shortNameOf(profile, result.grouping, series.parts[part]),
                         " holds grows steadily, from ", presenter.text(values.front()), " to ",
                         presenter.text(values.back())),
         .detail = concat("That is about ", presenter.text(std::round(growth / static_cast<double>(all.size() - 1))),
                          " in each of ", countText(all.size(), "recording"), ", and it has not levelled off by ",
                          baseName(profile.recordings[all.back()].name), '.'),
         .advice = "The profile shows where it was allocated. Look for what keeps it, such as a cache with no limit.",
         .share = growth / series.totals.back(),
         .function = std::string(presenter.nameOf(series.parts[part])),
         .sides = Comparison{.base = {.files = namesOf(profile, all.first(1))},
                             .next = {.files = namesOf(profile, all.last(1))}}});
  }
}

} // namespace

std::vector<Finding> findingsOfSeries(const ProfilePresenter& presenter) {
  const QueryResult& result = presenter.result();
  std::vector<Finding> findings;
  if (result.profile->recordings.size() < kShortestSeries || result.query.span) return findings;
  std::vector<RecordingId> recordings = comparableRecordings(*result.profile, result.metric);
  if (recordings.size() < kShortestSeries) return findings;
  const Series series = seriesByFunction(result, result.metric, std::move(recordings), kMostTested);
  if (isInUse(result.metric)) addLeaks(presenter, series, findings);
  const size_t leaks = findings.size();
  for (const Split split : stepsIn(series, result.metric)) addSteps(presenter, series, split, findings);
  // A leak grows across every point.
  const auto isLeak = [&](const Finding& step) {
    return std::ranges::contains(std::span(findings).first(leaks), step.function, &Finding::function);
  };
  findings.erase(std::remove_if(findings.begin() + static_cast<ptrdiff_t>(leaks), findings.end(), isLeak),
                 findings.end());
  return findings;
}

} // namespace flamelet
