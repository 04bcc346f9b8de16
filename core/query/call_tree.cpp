#include "query/call_tree.h"

#include "base/prefix_tree.h"

#include <array>

namespace flamelet {
namespace {

// Returns true if no node mixes frames of different kinds.
bool assignSoleKinds(const Profile& profile, const StackTree& stacks, CallTree& tree) {
  constexpr auto kUnset = static_cast<FrameKind>(kFrameKinds);
  Column<NodeId, FrameKind> kinds(tree.parent.size(), kUnset);
  for (const StackId stack : stacks.parent.ids()) {
    if (tree.nodeOfStack[stack] == kNone<NodeId>) continue;
    const FrameKind own =
        stacks.frame[stack] == kNone<FrameId> ? FrameKind::Plain : profile.frames[stacks.frame[stack]].kind;
    if (const FrameKind other = std::exchange(kinds[tree.nodeOfStack[stack]], own); other != kUnset && other != own)
      return false;
  }
  tree.kind = std::move(kinds);
  return true;
}

void assignKinds(const Profile& profile, const StackTree& stacks, const SampleValues& values, const SampleValues* base,
                 CallTree& tree) {
  tree.kind.resize(tree.parent.size(), FrameKind::Plain);
  if (std::ranges::all_of(profile.frames, [](const Frame& frame) { return frame.kind == FrameKind::Plain; })) return;
  if (assignSoleKinds(profile, stacks, tree)) return;
  const Column<StackId, double> stackWidths = stackWidthsOf(stacks, values, base);
  Column<NodeId, std::array<float, kFrameKinds>> widths(tree.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (stackWidths[stack] == 0 || stacks.frame[stack] == kNone<FrameId>) continue;
    widths[tree.nodeOfStack[stack]][static_cast<size_t>(profile.frames[stacks.frame[stack]].kind)] +=
        static_cast<float>(std::min(stackWidths[stack], 1e30));
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    tree.kind[node] = static_cast<FrameKind>(std::ranges::max_element(widths[node]) - widths[node].begin());
  }
}

CallTree shapeOf(const StackTree& stacks, const Column<StackId, double>& widths) {
  CallTree tree;
  if (widths.empty() && stacks.areDistinct) { // fast path: nothing is merged, so nothing is looked up
    tree.parent.reserve(stacks.parent.size());
    tree.nodeOfStack.reserve(stacks.parent.size());
    for (const StackId parent : stacks.parent) tree.nodeOfStack.add(tree.parent.add(idAt<NodeId>(indexOf(parent))));
    tree.group.reserve(stacks.parent.size());
    for (const GroupId group : stacks.group) tree.group.add(group);
    return tree;
  }
  tree.nodeOfStack.resize(stacks.parent.size(), kNone<NodeId>);
  tree.nodeOfStack[kRoot<StackId>] = kRoot<NodeId>;
  PrefixTree<NodeId, GroupId> paths;
  paths.reserve(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (widths.empty() || widths[stack] > 0)
      tree.nodeOfStack[stack] = paths.child(tree.nodeOfStack[stacks.parent[stack]], stacks.group[stack]);
  }
  std::move(paths).moveInto(tree.parent, tree.group);
  return tree;
}

CallTree withValues(CallTree tree, const Profile& profile, const StackTree& stacks, const SampleValues& values,
                    const SampleValues* base) {
  static_cast<NodeValues&>(tree) = valuesOn(tree, stacks, values);
  if (base != nullptr) tree.base = valuesOn(tree, stacks, *base);
  if (base == nullptr && std::ranges::none_of(values, [](double value) { return value < 0; })) {
    tree.width = tree.total;
  } else {
    setBaseScale(tree, 1);
  }
  assignKinds(profile, stacks, values, base, tree);
  return tree;
}

} // namespace

const Buckets<NodeId>& CallTree::children() const {
  if (shared->children) return *shared->children;
  return shared->children.emplace(parent.size(), parentsFirst(parent),
                                  [&](NodeId node) { return indexOf(parent[node]); });
}

Column<StackId, double> stackWidthsOf(const StackTree& stacks, const SampleValues& values, const SampleValues* base) {
  Column<StackId, double> widths(stacks.parent.size());
  for (const SampleId sample : values.ids()) {
    const StackId stack = stacks.ofSample[sample];
    if (stack != kNone<StackId>)
      widths[stack] += std::abs(values[sample]) + (base != nullptr ? std::abs((*base)[sample]) : 0);
  }
  return subtreeSums(stacks.parent, std::move(widths));
}

CallTree buildCallTree(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                       const SampleValues* base, Pruning pruning) {
  return withValues(
      shapeOf(stacks, pruning == Pruning::None ? Column<StackId, double>() : stackWidthsOf(stacks, values, base)),
      profile, stacks, values, base);
}

CallTree withOtherValues(const CallTree& earlier, const Profile& profile, const StackTree& stacks,
                         const SampleValues& values, const SampleValues* base) {
  return withValues({{.parent = earlier.parent, .group = earlier.group}, earlier.nodeOfStack, earlier.shared}, profile,
                    stacks, values, base);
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

} // namespace flamelet
