#pragma once

#include "diff/noise.h"
#include "query/query_result.h"

namespace flamelet {

// The words fit a regression. An improvement is the opposite: code that was removed, is faster, is called less often.
enum class ChangeKind : uint8_t { NewCode, Slower, MoreCalls, Allocation, Overhead, Uniform };
JSON_CHOICES(ChangeKind, "new-code", "slower", "more-calls", "allocation", "overhead", "uniform")

struct Contribution {
  GroupId function{};
  double growth = 0;
};

// One cause of a regression or an improvement. Growth is against the scaled base, and negative for an improvement.
struct Cause {
  std::string name;
  GroupId function{}; // that of `name`, or a closure of it if it has no samples itself; empty for the whole program
  ChangeKind kind = ChangeKind::Slower;
  std::vector<GroupId> callees; // those that it calls more often
  bool isTotal = false;         // the value covers the own functions below this one too
  bool hasOwnPart = true;       // false if the value is only that of the calls of `callees`
  BaseAndNew value;
  double growth = 0;
  std::optional<double> margin; // of the 95% interval, either way
  Verdict verdict = Verdict::More;

  std::vector<GroupId> path;             // from the root, through the function, to the largest growth in self
  size_t depth = 0;                      // how much of the path leads up to and includes the function
  SourceLine place;                      // the function's line that most of the growth goes through
  std::vector<Contribution> libraryWork; // the largest few
  double effect = 0; // the growth of garbage collection and scheduling elsewhere, which is not in `growth`
};

enum class MoveKind : uint8_t { Renamed, Wrapped, Moved };
JSON_CHOICES(MoveKind, "renamed", "wrapped", "moved")

// Work that is under another name, and has not grown.
struct Move {
  MoveKind kind = MoveKind::Moved;
  GroupId from{}; // for a wrapper, the largest function that it wraps
  GroupId to{};
  double value = 0; // in the new side's scale
};

// Each list has the largest first.
struct Causes {
  std::vector<Cause> regressions;
  std::vector<Cause> improvements; // only large ones
  std::vector<Move> moves;
  double criticalDeviation = 0; // from which the search took a change for more than noise
};

// `unchanged` is the model with the scale of unchanged code, if a difference from `noise` is itself a change.
// docs/comparing.md has the method.
Causes findCauses(const QueryResult& result, NoiseModel noise, NoiseModel unchanged);

} // namespace flamelet
