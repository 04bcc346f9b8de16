#pragma once

#include "diff/ledger.h"
#include "diff/regressions.h"

namespace flamelet {

// A cause as it is found, with the nodes whose self values it explains.
struct Claim {
  Cause cause;
  Nodes nodes;
};

// What the steps of the search add to. Each step explains some of what the ledger has left.
struct Explanation {
  Ledger ledger;
  std::vector<Claim> claims;
  std::vector<Move> moves;

  // Claims the nodes. A function that has a row already gets them added to it.
  void add(Cause cause, Nodes nodes);
};

// A function that only one side has is new code if its caller grew by it, and else a rename, a move or a wrapper.
// `isOwn` picks own functions, or else those of libraries on paths with no own code.
void explainNewFunctions(Explanation& explanation, bool isOwn);

// Names the caller of a function that is called more often.
void explainMoreCalls(Explanation& explanation);

// Names the functions whose own cost grew, and then those that grew by many small parts.
void explainOwnCosts(Explanation& explanation);

// A profiler that fails to walk a stack keeps its leaf end. If such a stack starts at a library function that has grown
// under a row, it is more of that row and no cause of its own.
void setAsideBrokenStacks(Explanation& explanation);

// On paths with no own code, names the outermost frame that explains the growth.
void explainLibraryPaths(Explanation& explanation);

} // namespace flamelet
