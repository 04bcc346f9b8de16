#pragma once

#include "diff/regressions.h"
#include "query/query_result.h"

namespace flamelet {

struct Diff {
  ScaleKind scaleKind = ScaleKind::None;
  std::optional<double> otherScale; // a second plausible value of a typical scale
  double expectedScale = 1;         // from the numbers of recordings alone
  bool isRateUnknown = false;       // the scale "rate" was asked for, and "none" is used
  NoiseModel noise;
};

// Requires a result with a base. Also scales the base's widths in the result's tree.
Result<Diff> compareSides(QueryResult& result, const PatternCompiler& patterns);

std::vector<Regression> regressionsOf(const QueryResult& result, const Diff& diff, const PatternCompiler& patterns);

} // namespace flamelet
