#pragma once

#include "diff/regressions.h"
#include "diff/typical_scale.h"
#include "query/query_result.h"

namespace flamelet {

struct Diff {
  ScaleKind scaleKind = ScaleKind::None;
  std::optional<double> otherScale; // a second plausible value of a typical scale
  double expectedScale = 1;         // from the numbers of recordings alone
  bool isRateUnknown = false;       // the scale "rate" was asked for, and "none" is used
  // How many recordings each side's figures are the mean of: 1 unless the sides are different files.
  BaseAndNew recordings{.base = 1, .next = 1};
  std::optional<Cluster> unchanged; // with the scale "same-work", the typical scale
  NoiseModel noise;
};

// Requires a result with a base. Also scales the base's widths in the result's tree.
Result<Diff> compareSides(QueryResult& result, const PatternCompiler& patterns);

Causes causesOf(const QueryResult& result, const Diff& diff, const PatternCompiler& patterns);

} // namespace flamelet
