#include "diff/noise.h"

#include <array>
#include <numbers>

namespace flamelet {

std::string_view wordFor(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kWords = {"noise", "more", "less", "unknown"};
  return kWords[static_cast<size_t>(verdict)];
}

double countDeviation(Pair ticks, double scale) {
  const double expectedBase = (ticks.base + ticks.next) / (1 + scale);
  const auto term = [](double seen, double expected) { return seen > 0 ? seen * std::log(seen / expected) : 0; };
  const double ratio = 2 * (term(ticks.base, expectedBase) + term(ticks.next, expectedBase * scale));
  return std::copysign(std::sqrt(std::max(ratio, 0.0)), ticks.next - (scale * ticks.base));
}

Verdict NoiseModel::judge(Pair value, GroupId function) const {
  const double growth = growthOf(value);
  if (growth == 0 || std::abs(growth) < floor) return Verdict::Noise;
  const bool isCounted = hasCounts() && value.base >= 0 && value.next >= 0;
  if (!isCounted && spread.empty()) return Verdict::Unknown;

  const double size = (std::abs(value.next) + (scale * std::abs(value.base))) / 2;
  const double counting = isCounted ? countingVariance(value) : 0;
  const double beyond = spread.empty() ? 0 : spread[function] * size * size;
  const double variance = counting + beyond + (scaleVariance * size * size);
  double deviation = std::abs(growth) / std::sqrt(variance);
  if (isCounted) {
    // Counts are whole, and giving back half a tick keeps a few samples against none from looking certain.
    const double half = std::copysign(0.5, growth);
    const Pair ticks{.base = (value.base / valuePerSample.base) + half,
                     .next = (value.next / valuePerSample.next) - half};
    deviation =
        countDeviation(ticks, scale * valuePerSample.base / valuePerSample.next) * std::sqrt(counting / variance);
    if (deviation * growth <= 0) return Verdict::Noise;
  }
  if (beyond > 0) {
    // A spread from a few recordings is itself uncertain: Wallace's approximation turns Student's t into a normal.
    const double freedom = degreesOfFreedom * (variance / beyond) * (variance / beyond);
    deviation =
        std::sqrt(freedom * std::log1p(deviation * deviation / freedom)) * (8 * freedom + 1) / (8 * freedom + 3);
  }
  const double chance = std::erfc(std::abs(deviation) / std::numbers::sqrt2);
  if (chance * static_cast<double>(tests) > kFalseAlarmRate) return Verdict::Noise;
  return growth > 0 ? Verdict::More : Verdict::Less;
}

} // namespace flamelet
