#pragma once

#include "base/function_ref.h"
#include "base/prefix_tree.h"
#include "base/warnings.h"
#include "model/profile.h"

namespace flamelet {

// One thread's calls, as an instrumented program logs them.
struct CallEvent {
  enum class Kind : uint8_t { Open, Close, Whole };

  double at = 0;
  double until = 0; // for a whole call
  FrameId frame{};  // kNone for a close event that names no frame
  Kind kind = Kind::Whole;
  bool isNamedSurely = false; // if false, a close that matches no open call closes the innermost one
  bool isLoose = false;       // its ends are approximate, so an overlap with it is cut off rather than given a lane
};

struct CallLimits {
  double end = 0;       // the end time for calls that are never closed
  double tolerance = 0; // overlaps up to this long are treated as rounding errors
};

void warnOfUnendedCalls(Warnings& warnings, size_t count);

// Visits each interval in which one stack was running. The events may be in any order, and those that do not pair are
// repaired, with a warning. A call that overlaps another without nesting goes in a further lane, with its callees.
// `visit` gets the lane, from 0, the stack and its two times; each lane's intervals come together and in time order.
void eachRunningStack(PlainVector<CallEvent> events, CallLimits limits, PrefixTree<StackId, FrameId>& stacks,
                      Warnings& warnings, FunctionRef<size_t, StackId, double, double> visit);

} // namespace flamelet
