#include "present/profile/timeline_strip.h"

#include "base/text.h"
#include "text/quantities.h"

#include <functional>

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

using LayerBars = std::vector<std::vector<double>>;

LayerBars barsOf(const StripScale& scale, const Metric& metric, size_t layers,
                 const std::function<size_t(SampleId)>& layerOf) {
  LayerBars bars(layers, std::vector<double>(scale.bars));
  for (const SampleId sample : metric.values.ids()) {
    const double value = std::abs(metric.values[sample]);
    if (value == 0) continue;
    std::vector<double>& sums = bars[layerOf(sample)];
    const AxisPart own = scale.axis.of(sample);
    auto bar = std::min(static_cast<size_t>(own.from / scale.step), scale.bars - 1);
    if (own.length() == 0) sums[bar] += value;
    for (; bar < scale.bars && static_cast<double>(bar) * scale.step < own.to && own.length() > 0; ++bar) {
      const double from = static_cast<double>(bar) * scale.step;
      sums[bar] += value * own.within({.from = from, .to = from + scale.step}).length() / own.length();
    }
  }
  return bars;
}

// Leaves out the layers that are empty in every track, and puts each of the rest on top of the one before.
void stackLayers(TimelineStrip& strip) {
  for (size_t layer = strip.keys.size(); layer-- > 0 && strip.keys.size() > 1;) {
    const auto isEmpty = [&](const Track& track) { return std::ranges::max(track.tops[layer]) == 0; };
    if (!std::ranges::all_of(strip.tracks, isEmpty)) continue;
    strip.keys.erase(strip.keys.begin() + static_cast<ptrdiff_t>(layer));
    for (Track& track : strip.tracks) track.tops.erase(track.tops.begin() + static_cast<ptrdiff_t>(layer));
  }
  for (Track& track : strip.tracks) {
    for (size_t layer = 1; layer < track.tops.size(); ++layer)
      std::ranges::transform(track.tops[layer - 1], track.tops[layer], track.tops[layer].begin(), std::plus{});
  }
}

ChosenRange chosenOn(const StripScale& scale, TimeRange range) {
  const AxisPart chosen = scale.axis.of(range).within({.to = scale.length()});
  return {.from = std::min(chosen.from / scale.length(), 1.0),
          .to = chosen.to / scale.length(),
          .text = concat(scale.text(chosen.from), " to ", scale.text(std::max(chosen.from, chosen.to)))};
}

// Turns the sums in all tracks into shares of the tallest bar.
void normalise(std::vector<Track>& tracks) {
  double peak = 0;
  for (const Track& track : tracks) peak = std::max(peak, std::ranges::max(track.tops.back()));
  const auto toShares = [&](std::vector<double>& sums) {
    for (double& sum : sums) sum = peak > 0 ? std::round(sum / peak * 1e3) / 1e3 : 0;
  };
  for (Track& track : tracks) {
    std::ranges::for_each(track.tops, toShares);
    toShares(track.lit);
  }
}

// The longer of the parts before and after the range.
TimeRange restBeside(TimeRange range, const StripScale& scale) {
  const double end = scale.axis.rangeOf({.to = scale.length()}).to;
  return range.from >= end - range.to ? TimeRange{.to = range.from} : TimeRange{.from = range.to, .to = end};
}

} // namespace

std::optional<TimelineStrip> timelineStrip(ProfilePresenter& presenter, std::string_view function,
                                           std::optional<TimelineLayers>& layers) {
  constexpr double kMostBars = 240;
  const QueryResult& result = presenter.result();
  const Query& query = result.query;
  if (result.profile->chronology == Chronology::None) return std::nullopt;
  StripScale scale{.axis = TimeAxis(*result.profile, result.query.unit), .unit = result.metric.unit};
  const double end = scale.axis.whole().to;
  if (!std::isnormal(end / kMostBars)) return std::nullopt;
  scale.step = std::max(roundStep(end / kMostBars), end >= 2 ? 1.0 : 0.0);
  scale.bars = static_cast<size_t>(std::ceil(end / scale.step));

  const GroupId group = function.empty() ? kNone<GroupId> : result.grouping.find(function);
  TimelineStrip strip{.unit = std::string(scale.axis.isTime() ? "s" : scale.unit),
                      .litName = group == kNone<GroupId> ? "" : presenter.briefOf(group)};
  const std::vector<Side> sides =
      query.comparison ? std::vector{query.comparison->base, query.comparison->next} : std::vector<Side>(1);
  std::vector<Metric> metrics;
  metrics.reserve(sides.size());
  for (const Side& side : sides) metrics.push_back(metricAtAllTimes(result, side, presenter.patterns()));
  if (!layers) layers = timelineLayersOf(presenter, metrics);
  strip.keys = layers->keys;
  const Column<StackId, uint8_t>& layerOfStack = layers->ofStack;
  const auto layerOf = [&](SampleId sample) -> size_t { return layerOfStack[result.stacks.ofSample[sample]]; };
  for (size_t index = 0; index < sides.size(); ++index) {
    Track& track = strip.tracks.emplace_back(Track{.tops = barsOf(scale, metrics[index], strip.keys.size(), layerOf)});
    if (query.range || sides[index].range) track.chosen = chosenOn(scale, commonRange(query.range, sides[index].range));
    if (group != kNone<GroupId>)
      track.lit = barsOf(scale, metricUnder(result, metrics[index], group), 1, [](SampleId) { return size_t{0}; })[0];
  }
  stackLayers(strip);
  normalise(strip.tracks);
  for (size_t edge = 0; edge <= scale.bars; ++edge)
    strip.edges.push_back(scale.axis.rangeOf({.to = static_cast<double>(edge) * scale.step}).to);
  const double tickStep = roundStep(scale.length() / 8);
  for (int tick = 0; tick < std::ceil(scale.length() / tickStep); ++tick)
    strip.ticks.push_back({.x = tick * tickStep / scale.length(), .label = scale.text(tick * tickStep)});
  const TimeRange rest = restBeside(query.range.value_or(TimeRange{}), scale);
  if (query.range && rest.from < rest.to) strip.rest = rest;
  return strip;
}

} // namespace flamelet
