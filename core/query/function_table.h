#pragma once

#include "query/call_tree.h"

#include <vector>

namespace flamelet {

struct FunctionRow {
  GroupId group{};
  double self = 0;
  double total = 0; // a sample counts once, however often the function recurs in it
};

// Every function in the tree, by the size of its self value and then by name.
std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping);

} // namespace flamelet
