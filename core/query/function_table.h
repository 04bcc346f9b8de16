#pragma once

#include "query/call_tree.h"

#include <vector>

namespace flamelet {

struct Cost {
  double self = 0;
  double total = 0; // a sample counts once, however often the function recurs in it
};

struct FunctionRow : Cost {
  GroupId group{};
  Cost base; // in a diff; not scaled
};

// Which nodes have no ancestor of their own group. Their totals are the function's.
const Column<NodeId, uint8_t>& outermostCalls(const CallTree& tree, size_t groupCount);

Column<GroupId, Cost> costsByGroup(const CallTree& tree, const NodeValues& values,
                                   const Column<NodeId, uint8_t>& isOutermost, size_t groupCount);

// Every function that has any value in the tree, in no order.
std::vector<FunctionRow> functionCosts(const CallTree& tree, size_t groupCount);

// By the size of self, and then by name. Only so many rows, from the first, need be right.
void sortBySelf(std::vector<FunctionRow>& rows, const Grouping& grouping, size_t needed = SIZE_MAX);

// Both of those.
std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping);

struct LineCost : Cost {
  SourceLine source;
};

// One function's cost by source line, the largest total first; empty if its frames have no lines.
std::vector<LineCost> costByLine(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                                 GroupId function);

} // namespace flamelet
