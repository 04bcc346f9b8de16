#include "read/common/metric_kinds.h"

#include "base/text.h"
#include "base/units.h"
#include "model/profile_builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flamelet {
namespace {

bool countsTicks(const Metric& metric) {
  const bool isCount = scaleOf(metric.unit).dimension == Dimension::Other;
  return isCount && isOneOf(metric.name, {"samples", "sample", "cpu", "wall"});
}

bool isClock(const Metric& metric) {
  return scaleOf(metric.unit).dimension == Dimension::Time &&
         (metric.name.contains("cpu") || metric.name.contains("wall"));
}

double valuePerTick(const Metric& metric, double ticks, const Recording& recording) {
  if (countsTicks(metric)) return 1;
  if (!isClock(metric)) return 0;
  if (ticks > 0) return magnitudeOf(metric) / ticks;
  // Converters write wrong periods. Use the period only if it divides every value, and else the values' own divisor.
  int64_t divisor = 0;
  for (const double value : metric.values) divisor = std::gcd(divisor, static_cast<int64_t>(std::fmod(value, 1e18)));
  const double period = static_cast<double>(recording.period.value_or(0)) *
                        conversionFactor(recording.periodUnit, metric.unit).value_or(0);
  if (period > 1 && std::fmod(static_cast<double>(divisor), period) == 0) return period;
  constexpr size_t kTooManyForChance = 20;
  return divisor >= 1000 && metric.values.size() >= kTooManyForChance ? static_cast<double>(divisor) : 0;
}

} // namespace

void inferMetricKinds(std::vector<Metric>& metrics, const Recording& recording) {
  const auto counter = std::ranges::find_if(metrics, countsTicks);
  const double ticks = counter == metrics.end() ? 0 : magnitudeOf(*counter);
  for (Metric& metric : metrics) {
    metric.valuePerSample = valuePerTick(metric, ticks, recording);
    if (metric.valuePerSample > 0) metric.kind = MetricKind::Sampled;
    if (isOneOf(metric.name, {"goroutine", "goroutines", "threadcreate"})) metric.kind = MetricKind::Measured;
  }
}

void distrustAbsurdTimes(Recording& recording, Warnings& warnings) {
  constexpr int64_t kYearNs = int64_t{31'556'952} * 1'000'000'000;
  const auto keepWithin = [&](std::optional<int64_t>& value, std::string_view what, int64_t least, int64_t most) {
    if (!value || (*value >= least && *value <= most)) return;
    warnings.add(concat("absurd-", what),
                 concat("The recording's ", what, " of ", *value, " cannot be right, and is ignored."));
    value.reset();
  };
  keepWithin(recording.startNs, "start", 20 * kYearNs, 150 * kYearNs);
  keepWithin(recording.durationNs, "duration", 1000, 10 * kYearNs);
  keepWithin(recording.period, "period", 1, kYearNs);
}

} // namespace flamelet
