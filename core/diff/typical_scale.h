#pragma once

#include "diff/noise.h"

#include <optional>

namespace flamelet {

// A group of functions whose self values changed by about the same ratio.
struct Cluster {
  double scale = 1;
  double variance = 0; // of its logarithm
  double weight = 0;   // the sum of the roots of the smaller selfs
  double value = 0;    // and of those selfs themselves
};

struct TypicalScale {
  Cluster chosen;
  std::optional<Cluster> other; // the heaviest other reading, if one is plausible
};

// The median of the pairs' ratios, weighted by the root of the smaller value. Pairs with a zero have no ratio.
Cluster medianRatio(std::vector<Pair> pairs, Pair valuePerSample);

// Lets unchanged code set the scale. Where much of the program changed, the ratios form several clusters, and of
// those that hold a tenth of the weight the one nearest `expected` is taken. Nothing, with under five shared functions.
std::optional<TypicalScale> typicalScale(const CallTree& tree, size_t groupCount, Pair valuePerSample, double expected);

} // namespace flamelet
