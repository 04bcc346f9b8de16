#include "view/timeline_strip.h"

#include "base/text.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

struct StripScale {
  TimeAxis axis;
  double step = 1;
  size_t bars = 0;
  std::string_view unit;

  double length() const { return step * static_cast<double>(bars); }
  std::string text(double at) const { return axis.isTime() ? quantityText(at, "ns") : quantityText(at, unit); }
};

std::vector<double> barsOf(const StripScale& scale, const Metric& metric) {
  std::vector<double> sums(scale.bars);
  for (const SampleId sample : metric.values.ids()) {
    const double value = std::abs(metric.values[sample]);
    if (value == 0) continue;
    const AxisPart own = scale.axis.of(sample);
    auto bar = std::min(static_cast<size_t>(own.from / scale.step), scale.bars - 1);
    if (own.length() == 0) sums[bar] += value;
    for (; bar < scale.bars && static_cast<double>(bar) * scale.step < own.to && own.length() > 0; ++bar) {
      const double from = static_cast<double>(bar) * scale.step;
      sums[bar] += value * own.within({.from = from, .to = from + scale.step}).length() / own.length();
    }
  }
  return sums;
}

struct Track {
  std::optional<TimeRange> range;
  std::vector<double> all;
  std::vector<double> lit;
};

void writeTrack(JsonWriter& json, const StripScale& scale, const Track& track, double peak) {
  const auto writeHeights = [&](std::string_view key, const std::vector<double>& sums) {
    json.key(key).array(sums, [&](double sum) { json.value(peak > 0 ? std::round(sum / peak * 1e3) / 1e3 : 0); });
  };
  writeHeights("heights", track.all);
  writeHeights("lit", track.lit);
  if (!track.range) return;
  const AxisPart chosen = scale.axis.of(*track.range).within({.to = scale.length()});
  json.key("chosen").object([&] {
    json.field("from", std::min(chosen.from / scale.length(), 1.0));
    json.field("to", chosen.to / scale.length());
    json.field("text", concat(scale.text(chosen.from), " to ", scale.text(std::max(chosen.from, chosen.to))));
  });
}

// What to compare a range with at first: all that came before it, or else all that came after.
TimeRange restBeside(TimeRange range, const StripScale& scale) {
  const double end = scale.axis.rangeOf({.to = scale.length()}).to;
  return range.from >= end - range.to ? TimeRange{.to = range.from} : TimeRange{.from = range.to, .to = end};
}

} // namespace

std::string timelineStrip(const Study& study, std::string_view function, const PatternCompiler& patterns) {
  constexpr double kMostBars = 240;
  const Analysis& analysis = study.analysis();
  const Query& query = analysis.query;
  StripScale scale{.axis = TimeAxis(*analysis.profile, analysis.query.unit), .unit = analysis.metric.unit};
  const double end = scale.axis.whole().to;
  if (!std::isnormal(end / kMostBars)) return "null";
  scale.step = std::max(roundStep(end / kMostBars), end >= 2 ? 1.0 : 0.0);
  scale.bars = static_cast<size_t>(std::ceil(end / scale.step));

  std::vector<Track> tracks;
  double peak = 0;
  const GroupId group = function.empty() ? kNone<GroupId> : analysis.grouping.names.find(function);
  for (const Side& side :
       query.comparison ? std::vector{query.comparison->base, query.comparison->next} : std::vector<Side>(1)) {
    const Metric metric = metricAtAllTimes(analysis, side, patterns);
    Track& track = tracks.emplace_back(Track{.all = barsOf(scale, metric)});
    if (query.range || side.range) track.range = commonRange(query.range, side.range);
    if (group != kNone<GroupId>) track.lit = barsOf(scale, metricUnder(analysis, metric, group));
    peak = std::max(peak, std::ranges::max(track.all));
  }
  return jsonObject([&](JsonWriter& json) {
    json.field("unit", scale.axis.isTime() ? "s" : scale.unit);
    json.field("litName", group == kNone<GroupId> ? "" : study.briefOf(group));
    json.key("edges").array(std::views::iota(size_t{0}, scale.bars + 1), [&](size_t edge) {
      json.value(scale.axis.rangeOf({.to = static_cast<double>(edge) * scale.step}).to);
    });
    const double tickStep = roundStep(scale.length() / 8);
    json.key("ticks").objects(std::views::iota(0, static_cast<int>(std::ceil(scale.length() / tickStep))),
                              [&](int tick) {
                                json.field("x", tick * tickStep / scale.length());
                                json.field("label", scale.text(tick * tickStep));
                              });
    json.key("tracks").objects(tracks, [&](const Track& track) { writeTrack(json, scale, track, peak); });
    const TimeRange rest = restBeside(query.range.value_or(TimeRange{}), scale);
    if (query.range && rest.from < rest.to) json.field("rest", rest);
  });
}

} // namespace flamelet
