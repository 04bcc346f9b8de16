#include "query/function_table.h"

#include "base/sort.h"

#include <map>
#include <queue>

namespace flamelet {

const Column<NodeId, uint8_t>& outermostCalls(const CallTree& tree, size_t groupCount) {
  Column<NodeId, uint8_t>& isOutermost = tree.shared->isOutermost;
  if (!isOutermost.empty()) return isOutermost;
  // In depth-first order a subtree is a range, so a call is outermost if its function's last such range has ended.
  Column<NodeId, uint32_t> room = subtreeSums(tree.parent, Column<NodeId, uint32_t>(tree.parent.size(), 1));
  Column<uint32_t, NodeId> nodeAt(tree.parent.size());
  Column<uint32_t, uint32_t> endAt(tree.parent.size());
  // Once a node is placed, its entry is reused for the position of its next child.
  room[kRoot<NodeId>] = 1;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const uint32_t place = room[tree.parent[node]];
    nodeAt[place] = node;
    endAt[place] = room[tree.parent[node]] += std::exchange(room[node], place + 1);
  }
  isOutermost.resize(tree.parent.size(), 1);
  Column<GroupId, uint32_t> ends(groupCount);
  for (const uint32_t place : idRange<uint32_t>(1, nodeAt.size())) {
    uint32_t& end = ends[tree.group[nodeAt[place]]];
    isOutermost[nodeAt[place]] = place >= end ? 1 : 0;
    end = std::max(end, endAt[place]);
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

std::vector<FunctionRow> functionCosts(const CallTree& tree, size_t groupCount) {
  const Column<NodeId, uint8_t>& isOutermost = outermostCalls(tree, groupCount);
  const Column<GroupId, Cost> costs = costsByGroup(tree, tree, isOutermost, groupCount);
  const Column<GroupId, Cost> baseCosts = costsByGroup(tree, tree.base, isOutermost, groupCount);
  GroupFlags isPresent(groupCount);
  for (const NodeId node : parentsFirst(tree.parent)) isPresent[tree.group[node]] |= tree.width[node] > 0 ? 1U : 0U;
  std::vector<FunctionRow> rows;
  for (const GroupId group : costs.ids()) {
    if (isPresent[group] != 0) rows.push_back({costs[group], group, baseCosts[group]});
  }
  return rows;
}

void addOwnCosts(std::span<FunctionRow> rows, const CallTree& tree, const Column<NodeId, NodeId>& owners,
                 size_t groupCount) {
  for (const auto& [values, cost] : {std::pair<const NodeValues*, double FunctionRow::*>(&tree, &FunctionRow::own),
                                     {&tree.base, &FunctionRow::baseOwn}}) {
    Column<GroupId, double> costs(groupCount);
    for (const NodeId node : values->self.ids()) costs[tree.group[owners[node]]] += values->self[node];
    for (FunctionRow& row : rows) row.*cost = costs[row.group];
  }
}

LineCost heaviestLine(const Profile& profile, const std::map<FrameId, double>& values) {
  std::map<std::pair<std::string_view, uint32_t>, double> lines;
  LineCost heaviest;
  for (const auto& [frame, value] : values) {
    const SourceLine source = runningLineOf(profile, frame);
    const double total = lines[{source.file, source.line}] += value;
    if (source.line != 0 && total > heaviest.total) heaviest = {{.total = total}, source};
  }
  return heaviest;
}

void sortBySelf(std::vector<FunctionRow>& rows, const Grouping& grouping, size_t needed) {
  std::span<FunctionRow> sorted = rows;
  if (needed < rows.size()) {
    std::priority_queue<double, std::vector<double>, std::greater<>> largest;
    for (const FunctionRow& row : rows) {
      if (largest.size() <= needed || std::abs(row.self) > largest.top()) largest.push(std::abs(row.self));
      if (largest.size() > needed + 1) largest.pop();
    }
    const auto rest =
        std::ranges::partition(rows, [&](const FunctionRow& row) { return std::abs(row.self) >= largest.top(); });
    sorted = sorted.first(rows.size() - rest.size());
  }
  sortStably(sorted, [&](const FunctionRow& one, const FunctionRow& other) {
    if (std::abs(one.self) != std::abs(other.self)) return std::abs(one.self) > std::abs(other.self);
    return simd::isBefore(grouping.names[one.group], grouping.names[other.group]);
  });
}

std::vector<std::pair<uint32_t, Cost>> costsByKey(const StackTree& stacks, const SampleValues& values,
                                                  const Column<StackId, uint32_t>& keys, size_t keyCount) {
  // The stacks that have a key make a small call tree of their own, with the keys as its functions.
  CallTree tree;
  tree.parent.add(kRoot<NodeId>);
  tree.group.add(idAt<GroupId>(keyCount));
  Column<StackId, NodeId> nearest(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    nearest[stack] = nearest[stacks.parent[stack]];
    if (keys[stack] == kNone<uint32_t>) continue;
    tree.group.add(idAt<GroupId>(keys[stack]));
    nearest[stack] = tree.parent.add(nearest[stack]);
  }
  tree.self.resize(tree.parent.size());
  tree.total = tree.width = tree.self;
  for (const SampleId sample : values.ids()) {
    const StackId leaf = stacks.ofSample[sample];
    if (leaf == kNone<StackId>) continue;
    if (keys[leaf] != kNone<uint32_t>) tree.self[nearest[leaf]] += values[sample];
    tree.total[nearest[leaf]] += values[sample];
    tree.width[nearest[leaf]] += std::abs(values[sample]);
  }
  tree.total = subtreeSums(tree.parent, std::move(tree.total));
  tree.width = subtreeSums(tree.parent, std::move(tree.width));
  std::vector<std::pair<uint32_t, Cost>> costs;
  for (const FunctionRow& row : functionCosts(tree, keyCount + 1)) costs.emplace_back(indexOf(row.group), row);
  return costs;
}

std::vector<LineCost> costByLine(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                                 GroupId function) {
  std::vector<LineCost> lines;
  const KnownLines known(&profile);
  std::map<std::pair<std::string_view, uint32_t>, uint32_t> places;
  Column<FrameId, uint32_t> placeOfFrame(profile.frames.size(), kNone<uint32_t>);
  Column<StackId, uint32_t> placeOfStack(stacks.parent.size(), kNone<uint32_t>);
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (stacks.group[stack] != function || stacks.frame[stack] == kNone<FrameId>) continue;
    uint32_t& place = placeOfFrame[stacks.frame[stack]];
    if (place == kNone<uint32_t>) {
      const SourceLine source = known.of(stacks.frame[stack]);
      place = places.try_emplace({source.file, source.line}, places.size()).first->second;
      if (place == lines.size()) lines.push_back({.source = source});
    }
    placeOfStack[stack] = place;
  }
  size_t kept = 0;
  for (const auto& [place, cost] : costsByKey(stacks, values, placeOfStack, lines.size()))
    lines[kept++] = {cost, lines[place].source};
  lines.resize(kept);
  if (std::ranges::all_of(lines, [](const LineCost& line) { return line.source.line == 0; })) return {};
  sortStably(lines, {}, [](const LineCost& line) { return std::pair(-std::abs(line.total), line.source.line); });
  return lines;
}

} // namespace flamelet
