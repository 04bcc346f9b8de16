#include "diff/gate.h"

#include "query/totals.h"

namespace flamelet {

std::optional<Sensitivity> sensitivityTo(const Causes& causes, double share, const QueryResult& result,
                                         const NoiseModel& noise) {
  // The answer depends on how large the function that grows was. A tenth of the program is a usual hot spot.
  constexpr double kShareBefore = 0.1;
  constexpr double kNineInTen = 1.28; // standard deviations
  if (!noise.hasCounts() || !result.base) return std::nullopt;
  const double base = countSamples(*result.profile, *result.base);
  const double next = countSamples(*result.profile, result.metric);
  if (base == 0 || next == 0) return std::nullopt;
  // How many samples are worth one independent sample.
  const double dispersion = next * noise.valuePerSample.next / result.tree.total[kRoot<NodeId>];
  share = std::max(share, NoiseModel::kFloorShare);
  const double deviations = causes.criticalDeviation + kNineInTen;
  return Sensitivity{.samples = std::round(2 / ((1 / base) + (1 / next))),
                     .samplesNeeded = 100 * std::ceil(std::abs(dispersion) * deviations * deviations *
                                                      ((2 * kShareBefore) + share) / (share * share) / 100)};
}

bool exceeds(const Causes& causes, double share, const QueryResult& result, const NoiseModel& noise) {
  const double limit = share * noise.scale * std::abs(result.tree.base.total[kRoot<NodeId>]);
  return std::ranges::any_of(causes.regressions,
                             [&](const Cause& cause) { return cause.growth + cause.effect > limit; });
}

} // namespace flamelet
