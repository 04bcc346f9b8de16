#pragma once

#include "base/fields.h"
#include "query/call_tree.h"

#include <map>
#include <vector>

namespace flamelet {

struct Cost {
  double self = 0;
  double total = 0; // a sample counts once, however often the function recurs in it

  JSON_FIELDS(Cost, self, total)
};

struct FunctionRow : Cost {
  GroupId group{};
  Cost base; // in a diff; not scaled
  // Its own cost on each side, once `addOwnCosts` has run. 0 unless it is own code.
  double own = 0;
  double baseOwn = 0;
};

// Flags the nodes that have no ancestor in their own group. A function's total is the sum of theirs.
const Column<NodeId, uint8_t>& outermostCalls(const CallTree& tree, size_t groupCount);

Column<GroupId, Cost> costsByGroup(const CallTree& tree, const NodeValues& values,
                                   const Column<NodeId, uint8_t>& isOutermost, size_t groupCount);

// Every function that has any value in the tree, in no order.
std::vector<FunctionRow> functionCosts(const CallTree& tree, size_t groupCount);

// An own function's own cost is its self value plus that of all frames below it, up to the next own function.
void addOwnCosts(std::span<FunctionRow> rows, const CallTree& tree, const Column<NodeId, NodeId>& owners,
                 size_t groupCount);

// Sorts by absolute self value, and then by name. Only the first `needed` rows are sure to be in order.
void sortBySelf(std::vector<FunctionRow>& rows, const Grouping& grouping, size_t needed = SIZE_MAX);

struct LineCost : Cost {
  SourceLine source;
};

// The source line that has the most of these frames' values, as its total. Its line is 0 if they have none.
LineCost heaviestLine(const Profile& profile, const std::map<FrameId, double>& values);

// The cost of the stacks that have each key, in the keys' order, leaving out those with no value. A stack's key may be
// kNone. Under recursion a sample passes a key several times, and counts once.
std::vector<std::pair<uint32_t, Cost>> costsByKey(const StackTree& stacks, const SampleValues& values,
                                                  const Column<StackId, uint32_t>& keys, size_t keyCount);

// One function's cost by source line, the largest total first; empty if its frames have no lines.
std::vector<LineCost> costByLine(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                                 GroupId function);

} // namespace flamelet
