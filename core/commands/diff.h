#pragma once

#include "commands/command.h"
#include "present/common/finding_reply.h"

namespace flamelet {

struct FunctionChange {
  std::string name;
  Cost base;
  Cost next;
  Verdict verdict = Verdict::Noise;
  Verdict selfVerdict = Verdict::Noise;

  JSON_FIELDS(FunctionChange, name, base, next, verdict, selfVerdict)
};

struct RegressionRow {
  std::string name;
  Path path;
  double delta = 0;
  Verdict verdict = Verdict::Noise;

  JSON_FIELDS(Regression, name, path, delta, verdict)
};

struct DiffResult {
  std::string metric;
  std::string unit;
  double baseTotal = 0;
  double newTotal = 0;
  double scale = 1;
  ScaleKind scaleKind = ScaleKind::None;
  std::optional<double> otherScale;
  std::vector<FindingReply> caveats;
  std::vector<FunctionChange> functions;
  std::vector<RegressionRow> regressions;
  Omittable<bool> addsSides;

  JSON_FIELDS(Diff, metric, unit, baseTotal, newTotal, scale, scaleKind, otherScale, caveats, functions, regressions,
              addsSides)
};

Result<DiffResult> diffResult(const CommandInput& input);
Result<std::string> diffText(const CommandInput& input);

// True if a regression is larger than this percentage of the scaled base. An empty side is an error, so that a
// mistyped selector cannot pass for good news.
Result<bool> hasRegressionAbove(const ProfilePresenter& presenter, double percent);

} // namespace flamelet
