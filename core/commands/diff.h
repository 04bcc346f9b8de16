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

struct LibraryWork {
  std::string name;
  double delta = 0;

  JSON_FIELDS(LibraryWork, name, delta)
};

// A regression or an improvement.
struct RegressionRow {
  std::string name;
  Path path;
  double delta = 0;
  Verdict verdict = Verdict::Noise;
  ChangeKind kind = ChangeKind::Slower;
  std::vector<std::string> callees;
  std::optional<std::string> file;
  std::optional<uint32_t> line;
  std::optional<std::array<double, 2>> interval;
  std::vector<LibraryWork> libraryWork;
  double effect = 0;

  JSON_FIELDS(Regression, name, path, delta, verdict, kind, callees, file, line, interval, libraryWork, effect)
};

struct MoveRow {
  MoveKind kind = MoveKind::Moved;
  std::string from;
  std::string to;
  double value = 0;

  JSON_FIELDS(Move, kind, from, to, value)
};

struct SideSummary {
  std::vector<std::string> files;
  double meanTotal = 0; // of one recording

  JSON_FIELDS(SideSummary, files, meanTotal)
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
  std::vector<RegressionRow> improvements;
  std::vector<MoveRow> moves;
  SideSummary base;
  SideSummary next;
  Omittable<bool> addsSides;

  JSON_FIELDS(Diff, metric, unit, baseTotal, newTotal, scale, scaleKind, otherScale, caveats, functions, regressions,
              improvements, moves, base, next, addsSides)
};

Result<DiffResult> diffResult(const CommandInput& input);
Result<std::string> diffText(const CommandInput& input);

struct GateVerdict {
  bool fails = false;
  std::string warning; // why a pass means little; empty if there are enough samples

  JSON_FIELDS(GateVerdict, fails, warning)
};

// Fails if a regression is larger than this percentage of the scaled base. An empty side is an error, so that a
// mistyped selector cannot pass for good news.
Result<GateVerdict> gateAt(const ProfilePresenter& presenter, double percent);

} // namespace flamelet
