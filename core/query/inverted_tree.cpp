#include "query/inverted_tree.h"

#include "base/sort.h"

namespace flamelet {
namespace {

// Ranks the nodes by their paths up to the root, by prefix doubling: each round compares twice as many callers.
Column<NodeId, uint32_t> ranksOfUpwardPaths(const CallTree& tree) {
  Column<NodeId, uint32_t> ranks(1);
  for (const NodeId node : parentsFirst(tree.parent)) ranks.add(indexOf(tree.group[node]) + 1);
  Column<NodeId, NodeId> beyond = tree.parent; // the first caller that a node's rank does not cover
  size_t rankCount = std::ranges::max(ranks) + 1;
  for (bool isDone = false; !isDone;) {
    const auto ownRank = [&](NodeId node) { return ranks[node]; };
    const auto nextRank = [&](NodeId node) { return ranks[beyond[node]]; };
    const Buckets<NodeId> sorted(rankCount, Buckets<NodeId>(rankCount, ranks.ids(), nextRank).all(), ownRank);
    Column<NodeId, uint32_t> finer(ranks.size());
    NodeId last = kRoot<NodeId>;
    for (const NodeId node : sorted.all()) {
      finer[node] = finer[last] + (ownRank(node) != ownRank(last) || nextRank(node) != nextRank(last) ? 1 : 0);
      last = node;
    }
    ranks = std::move(finer);
    rankCount = ranks[last] + 1;
    for (const NodeId node : childrenFirst(tree.parent)) beyond[node] = beyond[beyond[node]];
    isDone = rankCount == ranks.size() || std::ranges::max(beyond) == kRoot<NodeId>;
  }
  return ranks;
}

} // namespace

InvertedTree::Sums& InvertedTree::Sums::operator+=(const Sums& other) {
  value += other.value;
  base += other.base;
  width += other.width;
  if (other.widest < widest || (other.widest == widest && other.widestLeaf > widestLeaf)) return *this;
  widest = other.widest;
  widestLeaf = other.widestLeaf;
  widestAt = other.widestAt;
  return *this;
}

InvertedTree::InvertedTree(const CallTree* upright, uint32_t patience)
    : upright_(upright), stepsLeft_(int64_t{patience} * std::ssize(upright->parent)) {
  nodes_.baseScale = upright->baseScale;
  for (const NodeId node : upright->parent.ids()) {
    if (upright->ownWidth(node) > 0) climbs_.push_back({.leaf = node, .at = node});
  }
  add(kRoot<NodeId>, {.to = climbs_.size()});
  nodes_.self[kRoot<NodeId>] = upright->self[kRoot<NodeId>];
}

InvertedTree::Sums InvertedTree::sumsAt(size_t climb) const {
  const NodeId leaf = climbs_[climb].leaf;
  const double width = upright_->ownWidth(leaf);
  return {.value = upright_->self[leaf],
          .base = upright_->isDiff() ? upright_->base.self[leaf] : 0,
          .width = width,
          .widest = width,
          .widestLeaf = leaf,
          .widestAt = climb};
}

NodeId InvertedTree::callerAt(size_t climb, uint32_t depth) const {
  if (!ancestry_) return climbs_[climb].at;
  const uint32_t whole = ancestry_->depthOf(climbs_[climb].leaf);
  return depth > whole ? kRoot<NodeId> : ancestry_->ancestorAt(climbs_[climb].leaf, whole + 1 - depth);
}

void InvertedTree::add(NodeId parent, Range range) {
  const Sums sums = sums_.summaryOf(range.from, range.to, [&](size_t climb) { return sumsAt(climb); });
  const auto addValues = [&](NodeValues& values, double total) {
    values.total.add(total);
    values.self.add(range.depth == 1 ? total : 0);
  };
  addValues(nodes_, sums.value);
  if (upright_->isDiff()) addValues(nodes_.base, sums.base);
  nodes_.width.add(sums.width);
  const NodeId widest = range.depth == 0 ? kRoot<NodeId> : callerAt(sums.widestAt, range.depth);
  nodes_.kind.add(range.depth == 0 ? FrameKind::Plain : upright_->kind[widest]);
  nodes_.group.add(upright_->group[widest]);
  nodes_.parent.add(parent);
  ranges_.add(range);
}

// The stacks that have ended come first.
void InvertedTree::climbOneLevel(Range range) {
  const std::span climbs(climbs_.begin() + range.from, climbs_.begin() + range.to);
  for (Climb& climb : climbs) {
    if (range.depth > 0) climb.at = upright_->parent[climb.at];
    climb.group = upright_->group[climb.at];
  }
  sortStably(climbs, {}, [](const Climb& climb) { return climb.at == kRoot<NodeId> ? 0 : indexOf(climb.group) + 1; });
}

// This order agrees with that of climbOneLevel, so the nodes that exist keep their ranges.
void InvertedTree::sortWhole() {
  const Column<NodeId, uint32_t> ranks = ranksOfUpwardPaths(*upright_);
  sortStably(climbs_, {}, [&](const Climb& climb) { return ranks[climb.leaf]; });
  ancestry_.emplace(upright_->parent);
  sums_ = {climbs_.size(), [&](size_t climb) { return sumsAt(climb); }};
}

std::vector<NodeId> InvertedTree::childrenOf(NodeId node) {
  if (const Range range = ranges_[node]; range.firstChild == 0) {
    stepsLeft_ -= static_cast<int64_t>(range.to - range.from);
    if (stepsLeft_ < 0 && !ancestry_) sortWhole();
    if (!ancestry_) climbOneLevel(range);
    const uint32_t depth = range.depth + 1;
    const size_t firstChild = nodes_.parent.size();
    size_t from = endOfRun(range.from, range.to, [&](size_t climb) { return callerAt(climb, depth) == kRoot<NodeId>; });
    while (from < range.to) {
      const GroupId group = upright_->group[callerAt(from, depth)];
      const auto isInGroup = [&](size_t climb) { return upright_->group[callerAt(climb, depth)] == group; };
      const size_t to = isInGroup(range.to - 1) ? range.to : endOfRun(from + 1, range.to, isInGroup);
      add(node, {.from = std::exchange(from, to), .to = to, .depth = depth});
    }
    ranges_[node].firstChild = firstChild;
    ranges_[node].childCount = nodes_.parent.size() - firstChild;
  }
  const auto children = idRange<NodeId>(ranges_[node].firstChild, ranges_[node].firstChild + ranges_[node].childCount);
  return {children.begin(), children.end()};
}

NodeId InvertedTree::counterpartOf(NodeId upright) {
  std::vector<GroupId> path = {upright_->group[upright]};
  for (NodeId at = upright; upright_->ownWidth(at) == 0; path.push_back(upright_->group[at])) {
    at = std::ranges::max(upright_->children()[indexOf(at)], {}, [&](NodeId child) { return upright_->width[child]; });
  }
  NodeId node = kRoot<NodeId>;
  for (const GroupId group : path | std::views::reverse) {
    const std::vector<NodeId> children = childrenOf(node);
    node = *std::ranges::find(children, group, [&](NodeId child) { return nodes_.group[child]; });
  }
  return node;
}

} // namespace flamelet
