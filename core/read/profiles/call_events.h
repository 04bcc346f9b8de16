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
  FrameId frame{}; // kNone for a close that does not say what it closes
  double at = 0;
  double until = 0;           // for a whole call
  bool isNamedSurely = false; // else a close whose name is not open is of the innermost call
};

struct CallLimits {
  double end = 0;       // where calls that were never closed end
  double tolerance = 0; // an overlap of this much is rounding
};

void warnOfUnendedCalls(Warnings& warnings, size_t count);

// Visits each stretch of time in which one stack was running, in order. The events may be in any order. What does not
// pair or nest is repaired, with a warning.
void eachRunningStack(std::vector<CallEvent> events, CallLimits limits, PrefixTree<StackId, FrameId>& stacks,
                      Warnings& warnings, FunctionRef<StackId, double, double> visit);

} // namespace flamelet
