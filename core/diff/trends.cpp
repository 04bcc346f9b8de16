#include "diff/trends.h"

#include "base/sort.h"
#include "diff/noise.h"

#include <numbers>
#include <numeric>

namespace flamelet {
namespace {

constexpr double kFalseTrendRate = 0.01;
constexpr size_t kShortestLevel = 2;
constexpr size_t kShortestTrend = 5;

using Values = std::span<const double>;

double meanOf(Values values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

bool isUnlikely(double deviation, double tests) {
  return std::erfc(std::abs(deviation) / std::numbers::sqrt2) * tests < kFalseTrendRate;
}

// What a model leaves unexplained.
struct Residue {
  double variance = 0;
  // Neighbours that are alike, as under a load that drifts, count as fewer recordings. This is 1 if they are not.
  double inflation = 1;
};

Residue residueOf(const SeriesValues& residuals) {
  constexpr double kMostCorrelation = 0.9;
  const double squares = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
  const double products = std::inner_product(residuals.begin() + 1, residuals.end(), residuals.begin(), 0.0);
  const auto count = static_cast<double>(residuals.size());
  // Fitting two parameters takes about 3 / count off the estimate.
  const double correlation = squares == 0 ? 0 : std::clamp((products / squares) + (3 / count), 0.0, kMostCorrelation);
  return {.variance = squares / (count - 2), .inflation = (1 + correlation) / (1 - correlation)};
}

struct Slope {
  double rise = 0;   // from one recording to the next
  double spread = 0; // the sum of the positions' squared distances from their mean
  Residue scatter;
};

Slope slopeOf(Values values) {
  const double mean = meanOf(values);
  const auto positionOf = [&](size_t at) {
    return static_cast<double>(at) - (static_cast<double>(values.size() - 1) / 2);
  };
  Slope slope;
  for (size_t at = 0; at < values.size(); ++at) {
    slope.rise += positionOf(at) * (values[at] - mean);
    slope.spread += positionOf(at) * positionOf(at);
  }
  slope.rise /= slope.spread;
  SeriesValues residuals;
  for (size_t at = 0; at < values.size(); ++at) residuals.push_back(values[at] - mean - (slope.rise * positionOf(at)));
  slope.scatter = residueOf(residuals);
  return slope;
}

// One part of a stretch of a series, on a scale where its noise does not depend on its size.
class LevelTest {
public:
  // Samples are tested as shares, since a change of load or of machine moves all functions alike.
  LevelTest(const SeriesValues& values, const Series& series, const Metric& metric, Split stretch) {
    const bool isSampled = metric.kind == MetricKind::Sampled && metric.valuePerSample > 0;
    for (size_t at = stretch.from; at < stretch.to; ++at) {
      const double share = std::clamp(values[at] / series.totals[at], 0.0, 1.0);
      values_.push_back(isSampled ? std::atan2(std::sqrt(share), std::sqrt(1 - share))
                                  : std::sqrt(std::max(values[at], 0.0)));
      if (isSampled) counting_ += metric.valuePerSample / (4 * series.totals[at]);
    }
    counting_ /= static_cast<double>(values_.size());
  }

  // The point that divides the values best.
  size_t bestPoint() const {
    const double mean = meanOf(values_);
    std::pair<double, size_t> best(0, kShortestLevel);
    double sum = 0;
    for (size_t at = 1; at + kShortestLevel <= values_.size(); ++at) {
      sum += values_[at - 1] - mean;
      const double gain = sum * sum / static_cast<double>(at) / static_cast<double>(values_.size() - at);
      if (at >= kShortestLevel && gain > best.first) best = {gain, at};
    }
    return best.second;
  }

  double deviationAt(size_t point) const {
    // A few recordings cannot show their own spread, but no recorder scatters more than this many times its counting.
    constexpr double kWorstDispersion = 5;
    const auto [before, after, scatter] = levelsAt(point);
    const auto count = static_cast<double>(values_.size());
    const double weight = scatter.inflation * count / static_cast<double>(point) / (count - static_cast<double>(point));
    const auto deviationFor = [&](double variance) {
      return std::abs(after - before) /
             std::sqrt(weight * std::max(variance, 1e-12 * (before + after) * (before + after)));
    };
    if (before == after) return 0;
    const double measured = asNormal(deviationFor(std::max(scatter.variance, counting_)), count - 2);
    const double counted =
        scatter.variance > kWorstDispersion * counting_ ? 0 : deviationFor(2 * kWorstDispersion * counting_);
    return std::copysign(std::max(measured, counted), after - before);
  }

  // True if the values are two levels, and neither a drift nor a passing peak.
  bool staysChanged(size_t point) const {
    const auto [before, after, scatter] = levelsAt(point);
    const Values all = values_;
    const auto thirdOf = [](size_t size) { return std::max(size / 3, kShortestLevel); };
    const auto progressOf = [&](Values some) { return (meanOf(some) - before) / (after - before); };
    return (after - before) * (after - before) >= 4 * scatter.variance &&
           scatter.variance < slopeOf(all).scatter.variance && progressOf(all.first(thirdOf(point))) < 0.5 &&
           progressOf(all.last(thirdOf(all.size() - point))) > 0.5;
  }

  // True if the change comes at once. A value that wanders also has two levels, but moves as fast at other points.
  bool isAbrupt(size_t point) const {
    constexpr double kLeastJumps = 3.5;
    const Values all = values_;
    const size_t width = std::min({point, all.size() - point, size_t{3}});
    const auto jumpAt = [&](size_t at) {
      return meanOf(all.subspan(at, width)) - meanOf(all.subspan(at - width, width));
    };
    SeriesValues squares;
    for (size_t at = width; at + width <= all.size(); ++at) {
      if (at + width <= point || at >= point + width) squares.push_back(jumpAt(at) * jumpAt(at));
    }
    const auto [before, after, scatter] = levelsAt(point);
    return jumpAt(point) / (after - before) > 0.6 &&
           (squares.size() < 2 * width || jumpAt(point) * jumpAt(point) >= kLeastJumps * kLeastJumps * meanOf(squares));
  }

private:
  struct Levels {
    double before = 0;
    double after = 0;
    Residue scatter;
  };

  Levels levelsAt(size_t point) const {
    Levels levels{.before = meanOf(Values(values_).first(point)), .after = meanOf(Values(values_).subspan(point))};
    SeriesValues residuals;
    for (size_t at = 0; at < values_.size(); ++at)
      residuals.push_back(values_[at] - (at < point ? levels.before : levels.after));
    levels.scatter = residueOf(residuals);
    return levels;
  }

  SeriesValues values_;
  double counting_ = 0; // the variance of one value from sampling alone
};

// The clearest step of any part within a stretch; 0 if there is none.
size_t stepWithin(const Series& series, const Metric& metric, Split stretch) {
  if (stretch.to - stretch.from < kShortestTrend) return 0;
  const auto tests = static_cast<double>(series.values.size()) * static_cast<double>(stretch.to - stretch.from - 3);
  std::pair<double, size_t> best;
  for (const SeriesValues& values : series.values) {
    const LevelTest test(values, series, metric, stretch);
    const size_t point = test.bestPoint();
    const double deviation = std::abs(test.deviationAt(point));
    if (isUnlikely(deviation, tests) && test.staysChanged(point) && test.isAbrupt(point))
      best = std::max(best, {deviation, stretch.from + point});
  }
  return best.second;
}

} // namespace

std::vector<RecordingId> comparableRecordings(const Profile& profile, const Metric& metric) {
  constexpr double kEnoughSamples = 100;
  Column<RecordingId, double> totals(profile.recordings.size());
  for (const SampleId sample : metric.values.ids()) totals[profile.samples.recording[sample]] += metric.values[sample];
  SeriesValues sorted(totals.begin(), totals.end());
  sortStably(sorted);
  const double least = std::min(sorted[sorted.size() / 2] / 10, kEnoughSamples * metric.valuePerSample);
  std::vector<RecordingId> recordings = seriesOrder(profile);
  std::erase_if(recordings, [&](RecordingId recording) { return totals[recording] <= std::max(least, 0.0); });
  return recordings;
}

std::vector<Split> stepsIn(const Series& series, const Metric& metric) {
  constexpr size_t kMostSteps = 3;
  std::vector<size_t> edges = {0, series.recordings.size()};
  for (size_t stretch = 0; stretch + 1 < edges.size() && edges.size() < kMostSteps + 2;) {
    const size_t point = stepWithin(series, metric, {.from = edges[stretch], .to = edges[stretch + 1]});
    if (point == 0)
      ++stretch;
    else
      edges.insert(edges.begin() + static_cast<ptrdiff_t>(stretch) + 1, point);
  }
  std::vector<Split> steps;
  for (size_t at = 1; at + 1 < edges.size(); ++at) steps.push_back({edges[at - 1], edges[at], edges[at + 1]});
  return steps;
}

double deviationAt(const SeriesValues& values, const Series& series, const Metric& metric, Split split) {
  return LevelTest(values, series, metric, split).deviationAt(split.at - split.from);
}

bool growsSteadily(const SeriesValues& values, size_t tests) {
  if (values.size() < kShortestTrend) return false;
  const Slope slope = slopeOf(values);
  if (slope.rise <= 0) return false;
  const double variance = std::max(slope.scatter.variance, 1e-12 * slope.rise * slope.rise);
  const double deviation =
      asNormal(slope.rise * std::sqrt(slope.spread / variance), static_cast<double>(values.size() - 2));
  // A cache that fills up, or a step, has a half that is flat.
  const size_t half = (values.size() + 1) / 2;
  const double leastRise = std::min(slopeOf(Values(values).first(half)).rise, slopeOf(Values(values).last(half)).rise);
  const double lastRise = slopeOf(Values(values).last(std::max<size_t>(values.size() / 3, 3))).rise;
  return isUnlikely(deviation, static_cast<double>(tests)) && std::min(leastRise, lastRise) >= slope.rise / 3;
}

} // namespace flamelet
