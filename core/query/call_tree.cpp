#include "query/call_tree.h"

#include "base/prefix_tree.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flamelet {
namespace {

template <class Id> Column<Id, double> magnitudes(Column<Id, double> values) {
  for (double& value : values) value = std::abs(value);
  return values;
}

void assignKinds(const Profile& profile, CallTree& tree) {
  tree.kind.resize(tree.parent.size(), FrameKind::Plain);
  if (std::ranges::all_of(profile.frames, [](const Frame& frame) { return frame.kind == FrameKind::Plain; })) return;
  Column<NodeId, std::array<float, kFrameKinds>> widths(tree.parent.size());
  for (const StackId stack : parentsFirst(profile.stacks.parent)) {
    const NodeId node = tree.nodeOfStack[stack];
    const auto kind = static_cast<size_t>(profile.frames[profile.stacks.frame[stack]].kind);
    if (node != kNone<NodeId>) widths[node][kind] += static_cast<float>(tree.stackWidth[stack]);
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    tree.kind[node] = static_cast<FrameKind>(std::ranges::max_element(widths[node]) - widths[node].begin());
  }
}

} // namespace

CallTree buildCallTree(const Profile& profile, const Metric& metric, const Grouping& grouping) {
  const auto& stacks = profile.stacks;
  Column<StackId, double> stackSelf(stacks.parent.size());
  for (const SampleId sample : metric.values.ids()) stackSelf[profile.samples.stack[sample]] += metric.values[sample];

  CallTree tree;
  tree.stackWidth = subtreeSums(stacks.parent, magnitudes(stackSelf));
  tree.nodeOfStack.resize(stacks.parent.size(), kNone<NodeId>);
  tree.nodeOfStack[kRoot<StackId>] = kRoot<NodeId>;
  PrefixTree<NodeId, GroupId> paths;
  paths.reserve(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (tree.stackWidth[stack] == 0) continue;
    tree.nodeOfStack[stack] =
        paths.child(tree.nodeOfStack[stacks.parent[stack]], grouping.groupOfFrame[stacks.frame[stack]]);
  }
  std::move(paths).moveInto(tree.parent, tree.group);

  tree.self.resize(tree.parent.size());
  for (const StackId stack : stackSelf.ids()) {
    if (stackSelf[stack] != 0) tree.self[tree.nodeOfStack[stack]] += stackSelf[stack];
  }
  tree.total = subtreeSums(tree.parent, tree.self);
  tree.width = subtreeSums(tree.parent, magnitudes(tree.self));
  tree.children = {tree.parent.size(), parentsFirst(tree.parent),
                   [&](NodeId node) { return indexOf(tree.parent[node]); }};
  assignKinds(profile, tree);
  return tree;
}

std::vector<FrameShare> framesOf(const Profile& profile, const CallTree& tree, NodeId node) {
  std::vector<FrameShare> shares;
  Interner<uint32_t, FrameId> places;
  for (const StackId stack : parentsFirst(profile.stacks.parent)) {
    if (tree.nodeOfStack[stack] != node) continue;
    const uint32_t place = places.intern(profile.stacks.frame[stack]);
    if (place == shares.size()) shares.push_back({.frame = profile.stacks.frame[stack]});
    shares[place].width += tree.stackWidth[stack];
  }
  std::ranges::sort(shares, {}, [](const FrameShare& share) { return std::pair(-share.width, share.frame); });
  return shares;
}

} // namespace flamelet
