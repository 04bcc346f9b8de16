#include "present/profile/series_findings.h"

#include "diff/trends.h"
#include "findings/metric_words.h"
#include "present/profile/cause_text.h"
#include "present/profile/series_chart.h"
#include "query/totals.h"
#include "text/quantities.h"

#include <numeric>

namespace flamelet {
namespace {

constexpr size_t kMostTested = 30;

// Samples are tested as shares, which do not depend on a recording's length.
SeriesValues secondsToDivideBy(const QueryResult& result, std::span<const RecordingId> recordings) {
  return result.metric.kind == MetricKind::Sampled ? SeriesValues()
                                                   : divisorsOf(*result.profile, result.metric, recordings);
}

Series comparableSeries(const QueryResult& result, const Metric& metric, std::vector<RecordingId> recordings,
                        size_t most) {
  Series series = seriesByFunction(result, metric, std::move(recordings), most);
  const SeriesValues seconds = secondsToDivideBy(result, series.recordings);
  for (size_t at = 0; at < seconds.size(); ++at) {
    series.totals[at] /= seconds[at];
    for (SeriesValues& values : series.values) values[at] /= seconds[at];
  }
  return series;
}

// A comparison alone takes the point for granted, so its causes must also be steps by their own values.
bool stepsAt(const QueryResult& result, const Series& series, Split split, const Cause& cause) {
  constexpr double kNearlyAll = 0.95;
  const auto isStep = [&](const SeriesValues& values) {
    return deviationAt(values, series, result.metric, split) * std::copysign(1, cause.growth) >= kLeastDeviation;
  };
  const auto stepsInTotal = [&](GroupId function) {
    return isStep(comparableSeries(result, metricUnder(result, result.metric, function), series.recordings, 0).totals);
  };
  // The share of a function that is on nearly every stack cannot move.
  const auto isOnEveryStack = [&] {
    const auto sumOf = [](const SeriesValues& values) { return std::accumulate(values.begin(), values.end(), 0.0); };
    return cause.isTotal && result.metric.kind == MetricKind::Sampled &&
           signedTotal(metricUnder(result, result.metric, cause.function)) >= kNearlyAll * sumOf(series.totals);
  };
  const auto own = static_cast<size_t>(std::ranges::find(series.parts, cause.function) - series.parts.begin());
  return (own < series.parts.size() && isStep(series.values[own])) || stepsInTotal(cause.function) ||
         std::ranges::any_of(cause.callees, stepsInTotal) || isOnEveryStack();
}

// A comparison takes the part of the program that seems unchanged to be so. A series also shows how much the load
// varies, and if that can explain it, the larger part is the unchanged one.
bool prefersOtherScale(const ProfilePresenter& compared, double loadError) {
  constexpr double kMostErrors = 4;
  const std::optional<Diff>& diff = compared.diff();
  if (!diff || !diff->otherScale || diff->scaleKind != ScaleKind::Typical) return false;
  const CallTree& tree = compared.result().tree;
  const double ofWhole = tree.total[kRoot<NodeId>] / tree.base.total[kRoot<NodeId>];
  const auto distance = [](double one, double other) { return std::abs(std::log(one / other)); };
  return distance(*diff->otherScale, ofWhole) < distance(diff->noise.scale, ofWhole) &&
         distance(*diff->otherScale, diff->expectedScale) < kMostErrors * loadError;
}

void addSteps(const ProfilePresenter& presenter, const Series& series, Split split, std::vector<Finding>& findings) {
  constexpr size_t kMostCauses = 3;
  const QueryResult& result = presenter.result();
  const Profile& profile = *result.profile;
  const std::span<const RecordingId> all = series.recordings;
  Query query = result.query;
  query.files.clear();
  const auto [earlier, later] = sidesOf(series, result.metric, split);
  const size_t spikes = split.to - split.from - earlier.size() - later.size();
  query.comparison = {.base = {.files = namesOf(profile, earlier)}, .next = {.files = namesOf(profile, later)}};
  if (!secondsToDivideBy(result, all).empty()) query.comparison->scale = ScaleKind::Rate;
  auto compared = ProfilePresenter::of(profile, query, presenter.patterns(), &presenter);
  if (compared && prefersOtherScale(**compared, loadErrorAt(series, split))) {
    query.comparison->scale = ScaleKind::OtherTypical;
    compared = ProfilePresenter::of(profile, query, presenter.patterns(), &presenter);
  }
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
      finding.title = concat("From ", briefNamesOf(profile, all)[split.at], " on, ", finding.title);
      finding.detail =
          concat("The base is the ", countText(earlier.size(), "recording"), " before it, and the new side the ",
                 later.size(), " from there on", first.startNs ? concat(" (", utcText(*first.startNs), ')') : "",
                 spikes == 0 ? "" : concat(", without ", countText(spikes, "passing spike")), ". ", finding.detail);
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
  const std::vector<std::string> names = briefNamesOf(profile, series.recordings);
  for (size_t part = 0; part < series.parts.size() && findings.size() < kMostLeaks; ++part) {
    const std::optional<Split> rise = steadyGrowthIn(series.values[part], series.parts.size());
    if (!rise) continue;
    const auto all = std::span(series.recordings).subspan(rise->from, rise->to - rise->from);
    const auto values = std::span(series.values[part]).subspan(rise->from, all.size());
    const double growth = values.back() - values.front();
    const double whole = series.totals[rise->to - 1];
    if (growth < kLeastShare * whole) continue;
    findings.push_back(
        {.kind = "leak",
         .title = concat("A possible leak: what ", shortNameOf(profile, result.grouping, series.parts[part]),
                         " holds grows steadily, from ", presenter.text(values.front()), " to ",
                         presenter.text(values.back())),
         .detail = concat("That is about ", presenter.text(std::round(growth / static_cast<double>(all.size() - 1))),
                          " in each of ", countText(all.size(), "recording"), " from ", names[rise->from],
                          " on, and it has not levelled off by ", names[rise->to - 1], '.',
                          rise->to < names.size() ? " It then drops, as after a restart." : ""),
         .advice = "The profile shows where it was allocated. Look for what keeps it, such as a cache with no limit.",
         .share = growth / whole,
         .function = std::string(presenter.nameOf(series.parts[part])),
         .sides = Comparison{.base = {.files = namesOf(profile, all.first(1))},
                             .next = {.files = namesOf(profile, all.last(1))}}});
  }
}

Finding summedHeapsCaveat(const ProfilePresenter& presenter, const Series& series) {
  return {.kind = "summed-heaps",
          .title = concat("The figures are sums over ", countText(series.recordings.size(), "heap profile")),
          .detail = concat("The last of them alone has ", presenter.text(series.totals.back()), '.'),
          .advice = "Choose one recording to see what was in use at one time."};
}

} // namespace

std::vector<Finding> findingsOfSeries(const ProfilePresenter& presenter) {
  const QueryResult& result = presenter.result();
  std::vector<Finding> findings;
  if (result.profile->recordings.size() < kShortestSeries || result.query.span) return findings;
  std::vector<RecordingId> recordings = comparableRecordings(*result.profile, result.metric);
  if (recordings.size() < kShortestSeries) return findings;
  Series series = comparableSeries(result, result.metric, std::move(recordings), kMostTested);
  // Shares are of the whole recording, or a function that a filter leaves alone would always have 100%.
  if (const Result<const Metric*> whole = findMetric(*result.profile, result.metric.name);
      whole && result.metric.kind == MetricKind::Sampled && !hasRanges(result.query))
    series.totals = seriesByFunction(result, **whole, series.recordings, 0).totals;
  if (isInUse(result.metric)) addLeaks(presenter, series, findings);
  const size_t leaks = findings.size();
  for (const Split split : stepsIn(series, result.metric)) addSteps(presenter, series, split, findings);
  // A leak grows across every point.
  const auto isLeak = [&](const Finding& step) {
    return std::ranges::contains(std::span(findings).first(leaks), step.function, &Finding::function);
  };
  findings.erase(std::remove_if(findings.begin() + static_cast<ptrdiff_t>(leaks), findings.end(), isLeak),
                 findings.end());
  if (isInUse(result.metric)) findings.push_back(summedHeapsCaveat(presenter, series));
  return findings;
}

} // namespace flamelet
