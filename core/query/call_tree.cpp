#include "query/call_tree.h"

#include "base/prefix_tree.h"
#include "base/sort.h"

#include <array>

namespace flamelet {
namespace {

void assignKinds(const Profile& profile, const StackTree& stacks, CallTree& tree) {
  tree.kind.resize(tree.parent.size(), FrameKind::Plain);
  if (std::ranges::all_of(profile.frames, [](const Frame& frame) { return frame.kind == FrameKind::Plain; })) return;
  Column<NodeId, std::array<float, kFrameKinds>> widths(tree.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const NodeId node = tree.nodeOfStack[stack];
    if (node == kNone<NodeId> || stacks.frame[stack] == kNone<FrameId>) continue;
    widths[node][static_cast<size_t>(profile.frames[stacks.frame[stack]].kind)] +=
        static_cast<float>(tree.stackWidth[stack]);
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    tree.kind[node] = static_cast<FrameKind>(std::ranges::max_element(widths[node]) - widths[node].begin());
  }
}

} // namespace

CallTree buildCallTree(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                       const SampleValues* base) {
  CallTree tree;
  tree.stackWidth.resize(stacks.parent.size());
  for (const SampleId sample : values.ids()) {
    const StackId stack = stacks.ofSample[sample];
    if (stack != kNone<StackId>)
      tree.stackWidth[stack] += std::abs(values[sample]) + (base != nullptr ? std::abs((*base)[sample]) : 0);
  }
  tree.stackWidth = subtreeSums(stacks.parent, std::move(tree.stackWidth));
  tree.nodeOfStack.resize(stacks.parent.size(), kNone<NodeId>);
  tree.nodeOfStack[kRoot<StackId>] = kRoot<NodeId>;
  PrefixTree<NodeId, GroupId> paths;
  paths.reserve(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (tree.stackWidth[stack] > 0)
      tree.nodeOfStack[stack] = paths.child(tree.nodeOfStack[stacks.parent[stack]], stacks.group[stack]);
  }
  std::move(paths).moveInto(tree.parent, tree.group);

  static_cast<NodeValues&>(tree) = valuesOn(tree, stacks, values);
  if (base != nullptr) tree.base = valuesOn(tree, stacks, *base);
  setBaseScale(tree, 1);
  tree.children = {tree.parent.size(), parentsFirst(tree.parent),
                   [&](NodeId node) { return indexOf(tree.parent[node]); }};
  assignKinds(profile, stacks, tree);
  return tree;
}

NodeValues valuesOn(const CallTree& tree, const StackTree& stacks, const SampleValues& values) {
  Column<NodeId, double> self(tree.parent.size());
  for (const SampleId sample : values.ids()) {
    const StackId stack = stacks.ofSample[sample];
    if (stack != kNone<StackId> && values[sample] != 0) self[tree.nodeOfStack[stack]] += values[sample];
  }
  Column<NodeId, double> total = subtreeSums(tree.parent, self);
  return {.self = std::move(self), .total = std::move(total)};
}

void setBaseScale(CallTree& tree, double scale) {
  tree.baseScale = scale;
  tree.width.resize(tree.parent.size());
  for (const NodeId node : tree.parent.ids()) tree.width[node] = tree.ownWidth(node);
  tree.width = subtreeSums(tree.parent, std::move(tree.width));
}

uint32_t deepestRow(const CallTree& tree) {
  Column<NodeId, uint32_t> depth(tree.parent.size());
  uint32_t deepest = 0;
  for (const NodeId node : parentsFirst(tree.parent)) {
    depth[node] = depth[tree.parent[node]] + 1;
    if (tree.width[node] > 0) deepest = std::max(deepest, depth[node]);
  }
  return deepest;
}

std::vector<GroupId> groupsDownTo(const CallNodes& tree, NodeId node) {
  std::vector<GroupId> path;
  for (; node != kRoot<NodeId>; node = tree.parent[node]) path.push_back(tree.group[node]);
  std::ranges::reverse(path);
  return path;
}

std::vector<FrameShare> framesOf(const StackTree& stacks, const CallTree& tree, NodeId node) {
  std::vector<FrameShare> shares;
  Interner<uint32_t, FrameId> places;
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (tree.nodeOfStack[stack] != node || stacks.frame[stack] == kNone<FrameId>) continue;
    const uint32_t place = places.intern(stacks.frame[stack]);
    if (place == shares.size()) shares.push_back({.frame = stacks.frame[stack]});
    shares[place].width += tree.stackWidth[stack];
  }
  sortStably(shares, {}, [](const FrameShare& share) { return std::pair(-share.width, share.frame); });
  return shares;
}

} // namespace flamelet
