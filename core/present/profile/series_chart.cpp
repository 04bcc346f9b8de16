#include "present/profile/series_chart.h"

#include "findings/metric_words.h"
#include "query/series.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr size_t kMostLayers = 6;

void addBars(const ProfilePresenter& presenter, const Series& series, SeriesChart& chart) {
  const Profile& profile = *presenter.result().profile;
  const Query& query = presenter.result().query;
  const Comparison sides = query.comparison.value_or(Comparison{});
  const bool isOfPeriods = sides.base.files != sides.next.files;
  const auto isChosen = recordingsNamed(profile, query.files.empty() && !isOfPeriods ? sides.next.files : query.files);
  const auto isBase = recordingsNamed(profile, sides.base.files);
  const auto isNew = recordingsNamed(profile, sides.next.files);
  if (!isChosen || !isBase || !isNew) return;
  const std::vector<std::string> names = briefNamesOf(profile, series.recordings);
  for (size_t at = 0; at < series.recordings.size(); ++at) {
    const RecordingId id = series.recordings[at];
    const Recording& recording = profile.recordings[id];
    BarRole role = (*isChosen)[id] == 0 || isOfPeriods ? BarRole::Unchosen : BarRole::Chosen;
    if (isOfPeriods && (*isBase)[id] != 0) role = BarRole::Base;
    if (isOfPeriods && (*isNew)[id] != 0) role = BarRole::New;
    chart.bars.push_back({.label = recording.startNs ? utcText(*recording.startNs) : names[at],
                          .name = names[at],
                          .total = presenter.text(series.totals[at]),
                          .role = role});
  }
  const auto countOf = [&](BarRole role) {
    return static_cast<uint64_t>(std::ranges::count(chart.bars, role, &SeriesBar::role));
  };
  const std::string all = countText(chart.bars.size(), "recording");
  chart.chosen = countOf(BarRole::Unchosen) == 0 ? all : concat(countOf(BarRole::Chosen), " of ", all);
  if (isOfPeriods) chart.chosen = concat("base ", countOf(BarRole::Base), ", new ", countOf(BarRole::New), " of ", all);
}

// Those with a few values. An id makes no layers.
std::vector<std::string> stackableLabels(const Profile& profile) {
  constexpr size_t kMostValues = 200;
  std::map<StringId, size_t> counts;
  for (const Label& label : profile.labels) ++counts[label.key];
  std::vector<std::string> keys;
  for (const auto& [key, count] : counts) {
    if (count <= kMostValues && profile.strings[key] != kFileKey) keys.emplace_back(profile.strings[key]);
  }
  return keys;
}

} // namespace

SeriesValues divisorsOf(const Profile& profile, const Metric& metric, std::span<const RecordingId> recordings) {
  constexpr double kUnequal = 1.25;
  SeriesValues seconds;
  for (const RecordingId recording : recordings)
    seconds.push_back(static_cast<double>(profile.recordings[recording].durationNs.value_or(0)) / 1e9);
  const auto [shortest, longest] = std::ranges::minmax(seconds);
  // Without start times they are separate runs, each of which is as long as its work.
  const bool isContinuous = profile.recordings[recordings.front()].startNs.has_value();
  const bool isRate = isContinuous && shortest > 0 && longest > kUnequal * shortest && !isInUse(metric) &&
                      wordsOf(metric).subject != MetricSubject::Threads;
  return isRate ? seconds : SeriesValues();
}

// The folders that all have in common say nothing.
std::vector<std::string> briefNamesOf(const Profile& profile, std::span<const RecordingId> recordings) {
  std::vector<std::string> names = namesOf(profile, recordings);
  StringPool seen;
  for (const std::string& name : names) seen.intern(baseName(name));
  const bool areApart = seen.size() > names.size();
  std::string common = names.front();
  for (const std::string& name : names) common.erase(std::ranges::mismatch(common, name).in1, common.end());
  for (std::string& name : names)
    name = areApart ? std::string(baseName(name)) : name.substr(common.find_last_of("/\\") + 1);
  return names;
}

std::vector<std::string> namesOf(const Profile& profile, std::span<const RecordingId> recordings) {
  std::vector<std::string> names;
  for (const RecordingId recording : recordings) names.push_back(profile.recordings[recording].name);
  return names;
}

SeriesChart seriesChartOf(ProfilePresenter& presenter, std::string_view stackBy) {
  const QueryResult& result = presenter.result();
  const Profile& profile = *result.profile;
  const Metric metric = metricOfAllRecordings(result, presenter.patterns());
  const Series series = stackBy.empty() ? seriesByFunction(result, metric, seriesOrder(profile), kMostLayers)
                                        : seriesByLabel(profile, metric, stackBy, kMostLayers);
  SeriesChart chart{.labels = stackableLabels(profile)};
  addBars(presenter, series, chart);

  const SeriesValues seconds = divisorsOf(profile, metric, series.recordings);
  const auto shown = [&](const SeriesValues& values, size_t at) {
    return std::max(values[at], 0.0) / (seconds.empty() ? 1 : seconds[at]);
  };
  double highest = 0;
  for (size_t at = 0; at < series.totals.size(); ++at) highest = std::max(highest, shown(series.totals, at));
  chart.scale = concat(presenter.text(highest), seconds.empty() ? "" : " a second");
  SeriesValues sums(series.totals.size());
  const auto addLayer = [&](SeriesLayer layer) {
    for (size_t at = 0; at < sums.size(); ++at)
      layer.tops.push_back(highest == 0 ? 0 : std::round(1000 * std::min(shown(sums, at) / highest, 1.0)) / 1000);
    chart.layers.push_back(std::move(layer));
  };
  for (size_t part = 0; part < series.parts.size(); ++part) {
    // A sliver would take a place in the key, and not be seen.
    if (std::ranges::max(series.values[part]) < std::ranges::max(series.totals) / 25) continue;
    for (size_t at = 0; at < sums.size(); ++at) sums[at] += series.values[part][at];
    const StringId id = series.parts[part];
    const std::string name(stackBy.empty() ? presenter.nameOf(id) : profile.strings[id]);
    // The graph's colours are by package, so most own functions would have the same one.
    addLayer({.name = name,
              .briefName = stackBy.empty() ? presenter.briefOf(id) : name,
              .isFunction = stackBy.empty(),
              .color = static_cast<uint8_t>(chart.layers.size())});
  }
  if (std::exchange(sums, series.totals) != series.totals) addLayer({.name = "other", .briefName = "other"});
  return chart;
}

SeriesChoice brushSeries(const Profile& profile, const Query& query, size_t first, size_t last) {
  const std::vector<RecordingId> order = seriesOrder(profile);
  last = std::min(last, order.size() - 1);
  first = std::min(first, last);
  const std::span<const RecordingId> brushed = std::span(order).subspan(first, last - first + 1);
  SeriesChoice choice{.files = brushed.size() == order.size() ? Path() : namesOf(profile, brushed)};
  const auto isChosen = recordingsNamed(profile, query.files);
  if (query.comparison && query.comparison->base.files == query.comparison->next.files) {
    choice.compare = query.comparison;
    choice.compare->base.files = choice.compare->next.files = {};
  }
  const auto wasChosen = [&](RecordingId recording) { return (*isChosen)[recording] != 0; };
  if (query.comparison || !isChosen || std::ranges::any_of(brushed, wasChosen)) return choice;
  const bool isLater = std::ranges::any_of(std::span(order).first(first), wasChosen);
  return {.compare = Comparison{.base = {.files = isLater ? query.files : choice.files},
                                .next = {.files = isLater ? choice.files : query.files}}};
}

} // namespace flamelet
