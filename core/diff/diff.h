#pragma once

#include "diff/regressions.h"
#include "query/analysis.h"

namespace flamelet {

struct Diff {
  ScaleKind scaleKind = ScaleKind::None;
  std::optional<double> otherScale; // the other reading of a typical scale
  double expectedScale = 1;         // from the numbers of recordings alone
  NoiseModel noise;
};

// For an analysis that has a base. It also scales the widths of the analysis's tree.
Result<Diff> compareSides(Analysis& analysis, const PatternCompiler& patterns);

std::vector<Regression> regressionsOf(const Analysis& analysis, const Diff& diff, const PatternCompiler& patterns);

} // namespace flamelet
