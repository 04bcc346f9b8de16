#pragma once

#include "base/function_ref.h"
#include "base/prefix_tree.h"
#include "base/warnings.h"
#include "model/profile.h"

namespace flamelet {

// One thread's calls, as an instrumented program logs them.
struct CallEvent {
  enum class Kind : uint8_t { Open, Close, Whole };

  Kind kind = Kind::Whole;
  FrameId frame{}; // kNone for a close event that names no frame
  double at = 0;
  double until = 0;           // for a whole call
  bool isNamedSurely = false; // if false, a close that matches no open call closes the innermost one
};

struct CallLimits {
  double end = 0;       // the end time for calls that are never closed
  double tolerance = 0; // overlaps up to this long are treated as rounding errors
};

void warnOfUnendedCalls(Warnings& warnings, size_t count);

// Visits each interval in which one stack was running, in time order. The events may be in any order. Events that do
// not pair or nest are repaired, with a warning.
void eachRunningStack(std::vector<CallEvent> events, CallLimits limits, PrefixTree<StackId, FrameId>& stacks,
                      Warnings& warnings, FunctionRef<StackId, double, double> visit);

} // namespace flamelet
