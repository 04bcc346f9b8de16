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

// Replaces a rare value that is far from both of its neighbours, such as a warm-up's, which would hide a step.
// Returns the positions of those.
std::vector<size_t> removeSpikes(SeriesValues& values, double leastDeviation) {
  constexpr double kFar = 8;
  if (values.size() < 2 * kShortestTrend) return {};
  SeriesValues jumps;
  for (size_t at = 1; at < values.size(); ++at) jumps.push_back(std::abs(values[at] - values[at - 1]));
  sortStably(jumps);
  // For normal noise the median jump is about one standard deviation.
  const double far = kFar * std::max(jumps[jumps.size() / 2], leastDeviation);
  SeriesValues smooth = values;
  std::vector<size_t> spikes;
  for (size_t at = 0; at < values.size(); ++at) {
    const size_t middle = std::clamp<size_t>(at, 1, values.size() - 2);
    const auto [low, high] = std::minmax(values[middle - 1], values[middle + 1]);
    const double median = std::clamp(values[middle], low, high);
    if (std::abs(values[at] - median) <= far) continue;
    smooth[at] = median;
    spikes.push_back(at);
  }
  if (spikes.size() > values.size() / 10) return {};
  values = std::move(smooth);
  return spikes;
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
    spikes_ = removeSpikes(values_, std::sqrt(counting_));
  }

  const std::vector<size_t>& spikes() const { return spikes_; }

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

  // True if the values are two levels, and not a drift.
  bool hasTwoLevels(size_t point) const {
    const auto [before, after, scatter] = levelsAt(point);
    return (after - before) * (after - before) >= 4 * scatter.variance &&
           scatter.variance < slopeOf(values_).scatter.variance;
  }

  // True if a change of these values at `point` is no passing peak of a stretch that has them from `offset` on.
  bool staysChanged(size_t point, const LevelTest& stretch, size_t offset) const {
    const auto [before, after, scatter] = levelsAt(point);
    const Values all = stretch.values_;
    const auto thirdOf = [](size_t size) { return std::max(size / 3, kShortestLevel); };
    const auto progressOf = [&](Values some) { return (meanOf(some) - before) / (after - before); };
    return progressOf(all.first(thirdOf(offset + point))) < 0.5 &&
           progressOf(all.last(thirdOf(all.size() - offset - point))) > 0.5;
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
  std::vector<size_t> spikes_;
  double counting_ = 0; // the variance of one value from sampling alone
};

// The clearest step of any part within a window of a stretch; 0 if there is none.
size_t stepWithin(const Series& series, const Metric& metric, Split stretch, Split window, double caution) {
  if (window.to - window.from < kShortestTrend) return 0;
  const double tests =
      caution * static_cast<double>(series.values.size()) * static_cast<double>(window.to - window.from - 3);
  std::pair<double, size_t> best;
  for (const SeriesValues& values : series.values) {
    const LevelTest test(values, series, metric, window);
    const size_t point = test.bestPoint();
    const double deviation = std::abs(test.deviationAt(point));
    if (isUnlikely(deviation, tests) && test.hasTwoLevels(point) && test.isAbrupt(point) &&
        test.staysChanged(point, LevelTest(values, series, metric, stretch), window.from - stretch.from))
      best = std::max(best, {deviation, window.from + point});
  }
  return best.second;
}

// Stairs look like a drift as a whole, so shorter windows are tried too, on much stronger evidence.
size_t stepWithin(const Series& series, const Metric& metric, Split stretch) {
  constexpr double kCaution = 1000;
  size_t point = stepWithin(series, metric, stretch, stretch, 1);
  const size_t length = stretch.to - stretch.from;
  for (const size_t size : {2 * length / 3, length / 2}) {
    for (const size_t from : {stretch.from, stretch.to - size}) {
      if (point == 0) point = stepWithin(series, metric, stretch, {.from = from, .to = from + size}, kCaution);
    }
  }
  return point;
}

// The best point for the part that changes most clearly at about this one.
size_t placedPoint(const Series& series, const Metric& metric, Split split) {
  std::pair<double, size_t> best(0, split.at);
  for (const SeriesValues& values : series.values) {
    const LevelTest test(values, series, metric, split);
    const size_t point = split.from + test.bestPoint();
    if (point + 1 >= split.at && point <= split.at + 1)
      best = std::max(best, {std::abs(test.deviationAt(point - split.from)), point});
  }
  return best.second;
}

bool growsSteadily(Values values, double tests) {
  if (values.size() < kShortestTrend) return false;
  const Slope slope = slopeOf(values);
  if (slope.rise <= 0) return false;
  const double variance = std::max(slope.scatter.variance, 1e-12 * slope.rise * slope.rise);
  const double deviation =
      asNormal(slope.rise * std::sqrt(slope.spread / variance), static_cast<double>(values.size() - 2));
  // A cache that fills up, or a step, has a half that is flat.
  const size_t half = (values.size() + 1) / 2;
  const double leastRise = std::min(slopeOf(values.first(half)).rise, slopeOf(values.last(half)).rise);
  const double lastRise = slopeOf(values.last(std::max<size_t>(values.size() / 3, 3))).rise;
  return isUnlikely(deviation, tests) && std::min(leastRise, lastRise) >= slope.rise / 3;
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
  // A point that was found with another step in its stretch may be a recording off.
  for (size_t at = 1; edges.size() > 3 && at + 1 < edges.size(); ++at)
    edges[at] = placedPoint(series, metric, {edges[at - 1], edges[at], edges[at + 1]});
  for (size_t at = 1; at + 1 < edges.size(); ++at) steps.push_back({edges[at - 1], edges[at], edges[at + 1]});
  return steps;
}

double deviationAt(const SeriesValues& values, const Series& series, const Metric& metric, Split split) {
  return LevelTest(values, series, metric, split).deviationAt(split.at - split.from);
}

double loadErrorAt(const Series& series, Split split) {
  SeriesValues logs;
  for (size_t at = split.from; at < split.to; ++at) logs.push_back(std::log(series.totals[at]));
  const size_t point = split.at - split.from;
  const std::array means = {meanOf(Values(logs).first(point)), meanOf(Values(logs).subspan(point))};
  for (size_t at = 0; at < logs.size(); ++at) logs[at] -= means[at < point ? 0 : 1];
  const auto count = static_cast<double>(logs.size());
  return std::sqrt(residueOf(logs).variance * count / static_cast<double>(point * (logs.size() - point)));
}

std::array<std::vector<RecordingId>, 2> sidesOf(const Series& series, const Metric& metric, Split split) {
  std::vector<uint8_t> isSpike(split.to - split.from);
  for (const SeriesValues& values : series.values) {
    const LevelTest test(values, series, metric, split);
    if (std::abs(test.deviationAt(split.at - split.from)) < kLeastDeviation) continue;
    for (const size_t at : test.spikes()) isSpike[at] = 1;
  }
  std::array<std::vector<RecordingId>, 2> sides;
  for (size_t at = split.from; at < split.to; ++at) {
    // The two at the point itself say where it is.
    if (isSpike[at - split.from] == 0 || at == split.at || at + 1 == split.at)
      sides[at < split.at ? 0 : 1].push_back(series.recordings[at]);
  }
  return sides;
}

std::optional<Split> steadyGrowthIn(const SeriesValues& values, size_t tests) {
  constexpr double kCaution = 10;
  for (size_t to = values.size(), from = 0; to > 0; to = from) {
    // A restart frees all that had leaked.
    for (from = to - 1; from > 0 && values[from] >= values[from - 1] / 2;) --from;
    if (to - from < kShortestTrend) continue;
    // A leak may begin late, with a deployment.
    for (const size_t size : {to - from, (to - from) / 2, (to - from) / 3}) {
      const double caution = size == values.size() ? 1 : kCaution;
      if (growsSteadily(Values(values).subspan(to - size, size), caution * static_cast<double>(tests)))
        return Split{.from = to - size, .to = to};
    }
    break;
  }
  return std::nullopt;
}

} // namespace flamelet
