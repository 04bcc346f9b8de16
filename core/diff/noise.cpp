#include "diff/noise.h"

#include <array>
#include <numbers>

namespace flamelet {
namespace {

// The z-score of two counts, given a variance beyond that of counting. A continuity correction of up to half a sample
// keeps a few samples against none from looking certain.
double deviationOfCounts(BaseAndNew value, BaseAndNew tick, double scale, double variance) {
  const double growth = value.next - (scale * value.base);
  const double counting = countingVariance(value, tick, scale);
  const double half = std::copysign(0.5, growth) * std::min(variance / counting, 1.0);
  const BaseAndNew ticks{.base = (value.base / tick.base) + half, .next = (value.next / tick.next) - half};
  return countDeviation(ticks, scale * tick.base / tick.next) * std::sqrt(counting / variance);
}

} // namespace

double asNormal(double deviation, double freedom) {
  return std::copysign(std::sqrt(freedom * std::log1p(deviation * deviation / freedom)), deviation) *
         (8 * freedom + 1) / (8 * freedom + 3);
}

double countDeviation(BaseAndNew ticks, double scale) {
  const double expectedBase = (ticks.base + ticks.next) / (1 + scale);
  const auto term = [](double seen, double expected) { return seen > 0 ? seen * std::log(seen / expected) : 0; };
  const double ratio = 2 * (term(ticks.base, expectedBase) + term(ticks.next, expectedBase * scale));
  return std::copysign(std::sqrt(std::max(ratio, 0.0)), ticks.next - (scale * ticks.base));
}

std::optional<double> NoiseModel::deviationOf(BaseAndNew value, GroupId function) const {
  const double size = (std::abs(value.next) + (scale * std::abs(value.base))) / 2;
  if (!totalsByRequest.empty()) {
    // Something that only a few requests have, such as a timeout, is as uncertain as a count of those requests.
    const auto [variancePerValue, usual] = (value.isSelf ? selfsByRequest : totalsByRequest)[function];
    const double variance = std::max(variancePerValue * size, 1e-12 * size * size);
    if (usual == 0) return 0;
    return asNormal(deviationOfCounts(value, {.base = usual, .next = usual}, scale, variance), degreesOfFreedom);
  }
  const bool isCounted = hasCounts() && value.base >= 0 && value.next >= 0;
  if (!isCounted && spread.empty()) return std::nullopt;
  const double beyond = spread.empty() ? 0 : spread[function] * size * size;
  const double variance =
      (isCounted ? countingVariance(value, valuePerSample, scale) : 0) + beyond + (scaleVariance * size * size);
  const double deviation =
      isCounted ? deviationOfCounts(value, valuePerSample, scale, variance) : growthOf(value) / std::sqrt(variance);
  return beyond > 0 ? asNormal(deviation, degreesOfFreedom * (variance / beyond) * (variance / beyond)) : deviation;
}

std::optional<double> NoiseModel::marginOf(BaseAndNew value, GroupId function) const {
  constexpr double kNormal = 1.96;
  if (!hasEstimate()) return std::nullopt;
  const double size = (std::abs(value.next) + (scale * std::abs(value.base))) / 2;
  double measured = spread.empty() ? 0 : spread[function] * size * size;
  if (!totalsByRequest.empty())
    measured = (value.isSelf ? selfsByRequest : totalsByRequest)[function].variancePerValue * size;
  const double counting = hasCounts() ? (std::abs(value.next) * valuePerSample.next) +
                                            (scale * scale * std::abs(value.base) * valuePerSample.base)
                                      : 0;
  // The first two terms of Student's t.
  const double student = kNormal * (1 + (((kNormal * kNormal) + 1) / (4 * std::max(degreesOfFreedom, 1.0))));
  return std::sqrt((kNormal * kNormal * (counting + (scaleVariance * std::pow(scale * value.base, 2)))) +
                   (student * student * measured));
}

double NoiseModel::criticalDeviation() const {
  constexpr double kStep = 0.01;
  int steps = 0;
  while (std::erfc(steps * kStep / std::numbers::sqrt2) * static_cast<double>(tests) > kFalseAlarmRate) ++steps;
  return steps * kStep;
}

Verdict NoiseModel::judge(BaseAndNew value, GroupId function) const {
  const double growth = growthOf(value);
  if (growth == 0 || std::abs(growth) < floor) return Verdict::Noise;
  const std::optional<double> deviation = deviationOf(value, function);
  if (!deviation) return Verdict::Unknown;
  const double chance = std::erfc(std::abs(*deviation) / std::numbers::sqrt2);
  if (*deviation * growth <= 0 || chance * static_cast<double>(tests) > kFalseAlarmRate) return Verdict::Noise;
  return growth > 0 ? Verdict::More : Verdict::Less;
}

} // namespace flamelet
