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
Column<NodeId, uint8_t> outermostCalls(const CallTree& tree, size_t groupCount);

Column<GroupId, Cost> costsByGroup(const CallTree& tree, const NodeValues& values,
                                   const Column<NodeId, uint8_t>& isOutermost, size_t groupCount);

// Every function in the tree, by the size of its self value and then by name.
std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping);

struct LineCost : Cost {
  SourceLine source;
};

// One function's cost by source line, the largest total first; empty if its frames have no lines.
std::vector<LineCost> costByLine(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                                 GroupId function);

} // namespace flamelet
