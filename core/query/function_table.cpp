#include "query/function_table.h"

#include <algorithm>
#include <cmath>

namespace flamelet {

std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping) {
  Column<GroupId, FunctionRow> rows(grouping.names.size());
  Column<GroupId, uint32_t> timesOnPath(grouping.names.size());
  struct Visit {
    NodeId node;
    bool isLeaving;
  };
  std::vector<Visit> pending = {{.node = kRoot<NodeId>, .isLeaving = false}};
  while (!pending.empty()) {
    const auto [node, isLeaving] = pending.back();
    const GroupId group = tree.group[node];
    if (isLeaving) {
      --timesOnPath[group];
      pending.pop_back();
      continue;
    }
    pending.back().isLeaving = true;
    rows[group].group = group;
    rows[group].self += tree.self[node];
    if (timesOnPath[group]++ == 0) rows[group].total += tree.total[node];
    for (const NodeId child : tree.children[indexOf(node)]) pending.push_back({.node = child, .isLeaving = false});
  }

  std::vector<FunctionRow> table;
  std::ranges::copy_if(rows, std::back_inserter(table),
                       [](const FunctionRow& row) { return row.group != GroupId::Empty; });
  std::ranges::sort(table, [&](const FunctionRow& one, const FunctionRow& other) {
    if (std::abs(one.self) != std::abs(other.self)) return std::abs(one.self) > std::abs(other.self);
    return simd::isBefore(grouping.names[one.group], grouping.names[other.group]);
  });
  return table;
}

} // namespace flamelet
