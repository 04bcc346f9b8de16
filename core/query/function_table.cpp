#include "query/function_table.h"

#include "base/sort.h"

#include <map>

namespace flamelet {

Column<NodeId, uint8_t> outermostCalls(const CallTree& tree, size_t groupCount) {
  Column<NodeId, uint8_t> isOutermost(tree.parent.size());
  Column<GroupId, uint32_t> timesOnPath(groupCount);
  struct Visit {
    NodeId node;
    bool isLeaving;
  };
  std::vector<Visit> pending = {{.node = kRoot<NodeId>, .isLeaving = false}};
  while (!pending.empty()) {
    const auto [node, isLeaving] = pending.back();
    if (isLeaving) {
      --timesOnPath[tree.group[node]];
      pending.pop_back();
      continue;
    }
    pending.back().isLeaving = true;
    isOutermost[node] = timesOnPath[tree.group[node]]++ == 0 ? 1 : 0;
    for (const NodeId child : tree.children[indexOf(node)]) pending.push_back({.node = child, .isLeaving = false});
  }
  return isOutermost;
}

Column<GroupId, Cost> costsByGroup(const CallTree& tree, const NodeValues& values,
                                   const Column<NodeId, uint8_t>& isOutermost, size_t groupCount) {
  Column<GroupId, Cost> costs(groupCount);
  for (const NodeId node : values.self.ids()) {
    costs[tree.group[node]].self += values.self[node];
    if (isOutermost[node] != 0) costs[tree.group[node]].total += values.total[node];
  }
  return costs;
}

std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping) {
  const size_t groups = grouping.names.size();
  const Column<NodeId, uint8_t> isOutermost = outermostCalls(tree, groups);
  const Column<GroupId, Cost> costs = costsByGroup(tree, tree, isOutermost, groups);
  const Column<GroupId, Cost> baseCosts = costsByGroup(tree, tree.base, isOutermost, groups);
  GroupFlags isPresent(groups);
  for (const NodeId node : parentsFirst(tree.parent)) isPresent[tree.group[node]] |= tree.width[node] > 0 ? 1U : 0U;

  std::vector<FunctionRow> table;
  for (const GroupId group : costs.ids()) {
    if (isPresent[group] != 0) table.push_back({costs[group], group, baseCosts[group]});
  }
  sortStably(table, [&](const FunctionRow& one, const FunctionRow& other) {
    if (std::abs(one.self) != std::abs(other.self)) return std::abs(one.self) > std::abs(other.self);
    return simd::isBefore(grouping.names[one.group], grouping.names[other.group]);
  });
  return table;
}

std::vector<LineCost> costByLine(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                                 GroupId function) {
  // Each stack's innermost call of the function, so that a sample visits only those.
  Column<StackId, StackId> innermost(stacks.parent.size(), kNone<StackId>);
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const bool isCall = stacks.group[stack] == function && stacks.frame[stack] != kNone<FrameId>;
    innermost[stack] = isCall ? stack : innermost[stacks.parent[stack]];
  }
  std::vector<LineCost> lines;
  std::vector<SampleId> lastCounted;
  std::map<std::pair<std::string_view, uint32_t>, size_t> places;
  Column<FrameId, size_t> placeOfFrame(profile.frames.size(), SIZE_MAX);
  for (const SampleId sample : values.ids()) {
    const StackId leaf = stacks.ofSample[sample];
    if (leaf == kNone<StackId> || values[sample] == 0) continue;
    for (StackId call = innermost[leaf]; call != kNone<StackId>; call = innermost[stacks.parent[call]]) {
      size_t& place = placeOfFrame[stacks.frame[call]];
      if (place == SIZE_MAX) {
        const SourceLine source = sourceOf(profile, stacks.frame[call]);
        place = places.try_emplace({source.file, source.line}, places.size()).first->second;
        lines.resize(places.size());
        lastCounted.resize(places.size(), kNone<SampleId>);
        lines[place].source = source;
      }
      if (call == leaf) lines[place].self += values[sample];
      if (std::exchange(lastCounted[place], sample) != sample) lines[place].total += values[sample];
    }
  }
  if (std::ranges::all_of(lines, [](const LineCost& line) { return line.source.line == 0; })) return {};
  sortStably(lines, {}, [](const LineCost& line) { return std::pair(-std::abs(line.total), line.source.line); });
  return lines;
}

} // namespace flamelet
