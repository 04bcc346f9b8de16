#pragma once

#include "diff/noise.h"

#include <optional>

namespace flamelet {

// A group of functions whose self values changed by about the same ratio.
struct Cluster {
  double scale = 1;
  double variance = 0; // of its logarithm
  double weight = 0;   // the sum of the square roots of the smaller side's self values
  double value = 0;    // the sum of those self values
};

struct TypicalScale {
  Cluster chosen;
  std::optional<Cluster> other; // the heaviest other cluster, if one is plausible
};

// The median of the pairs' ratios, weighted by the root of the smaller value. Pairs with a zero have no ratio.
Cluster medianRatio(std::vector<BaseAndNew> pairs, BaseAndNew valuePerSample);

// Estimates the scale from unchanged code. If much of the program changed, the ratios form several clusters; of those
// with a tenth of the weight, the one nearest `expected` is taken. Empty if the sides share fewer than five functions.
std::optional<TypicalScale> typicalScale(const CallTree& tree, size_t groupCount, BaseAndNew valuePerSample,
                                         double expected);

} // namespace flamelet
