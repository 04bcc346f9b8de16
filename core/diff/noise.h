#pragma once

#include "base/fields.h"
#include "query/call_tree.h"

#include <optional>

namespace flamelet {

enum class Verdict : uint8_t { Noise, More, Less, Unknown };
JSON_CHOICES(Verdict, "noise", "more", "less", "unknown")

// A value on the two sides, as recorded.
struct BaseAndNew {
  double base = 0;
  double next = 0;
  bool isSelf = false;

  BaseAndNew& operator+=(const BaseAndNew& other) {
    base += other.base;
    next += other.next;
    return *this;
  }
  BaseAndNew& operator-=(const BaseAndNew& other) { return *this += {.base = -other.base, .next = -other.next}; }
};

// The value of one sample on each side. If that is not known, assumes that there are a few thousand.
inline BaseAndNew ticksOrNominal(BaseAndNew valuePerSample, const CallTree& tree) {
  const double nominal = tree.width[kRoot<NodeId>] / 4000;
  return valuePerSample.base > 0 && valuePerSample.next > 0 ? valuePerSample
                                                            : BaseAndNew{.base = nominal, .next = nominal};
}

// The variance of the growth from sampling alone, if nothing changed.
inline double countingVariance(BaseAndNew value, BaseAndNew valuePerTick, double scale) {
  return (value.next + (scale * value.base)) / 2 * (valuePerTick.next + (scale * valuePerTick.base));
}

// How a function's value varies from request to request.
struct RequestSpread {
  double variancePerValue = 0; // of the growth; a part of the function, such as one call, gets a proportional share
  double usualValue = 0;       // in a request that has any, weighted by value
};

// How far apart two counts of ticks are, in standard deviations, if `scale` times as many were expected of the
// second. It is the signed root of the likelihood ratio, which unlike the usual formula holds for small counts.
double countDeviation(BaseAndNew ticks, double scale);

// A spread from a few recordings is itself uncertain: Wallace's approximation turns Student's t into a normal.
double asNormal(double deviation, double freedom);

// Decides whether a change is more than noise. docs/comparing.md has the method and its measured error rates.
struct NoiseModel {
  static constexpr double kFalseAlarmRate = 0.05;
  static constexpr double kFloorShare = 0.01;

  double scale = 1;
  double scaleVariance = 0;  // the variance of the scale's logarithm, if the scale was estimated
  BaseAndNew valuePerSample; // of an independent one; 0 where their number is not known
  double floor = 0;
  size_t tests = 1; // how many values are large enough to pass the floor

  // From several recordings: each function's variance beyond that of counting, relative to its squared value.
  Column<GroupId, double> spread;
  // For spans: the same, measured between requests.
  Column<GroupId, RequestSpread> totalsByRequest;
  Column<GroupId, RequestSpread> selfsByRequest;
  double degreesOfFreedom = 0;

  bool hasCounts() const { return valuePerSample.base > 0 && valuePerSample.next > 0; }
  double growthOf(BaseAndNew value) const { return value.next - (scale * value.base); }
  bool couldPassFloor(BaseAndNew value) const { return std::abs(value.next) + (scale * std::abs(value.base)) >= floor; }
  bool hasEstimate() const { return hasCounts() || !spread.empty() || !totalsByRequest.empty(); }

  // The change in standard deviations. Empty if the noise cannot be estimated.
  std::optional<double> deviationOf(BaseAndNew value, GroupId function) const;
  Verdict judge(BaseAndNew value, GroupId function) const;
  // Half the width of the growth's 95% interval. Empty if the noise cannot be estimated.
  std::optional<double> marginOf(BaseAndNew value, GroupId function) const;
  // The deviation from which a change is not noise.
  double criticalDeviation() const;
};

} // namespace flamelet
