#include "query/inverted_tree.h"

#include "base/sort.h"

namespace flamelet {

InvertedTree::InvertedTree(const CallTree* upright) : upright_(upright) {
  nodes_.baseScale = upright->baseScale;
  std::vector<Climb> climbs;
  for (const NodeId node : upright->parent.ids()) {
    if (upright->ownWidth(node) > 0) climbs.push_back({.leaf = node, .at = node});
  }
  add(kRoot<NodeId>, GroupId::Empty, std::move(climbs));
  nodes_.self[kRoot<NodeId>] = upright->self[kRoot<NodeId>];
}

NodeId InvertedTree::add(NodeId parent, GroupId group, std::vector<Climb> climbs) {
  const auto sumOf = [&](const auto& valueOf) {
    double sum = 0;
    for (const Climb& climb : climbs) sum += valueOf(climb.leaf);
    return sum;
  };
  const bool isLeafFunction = parent == kRoot<NodeId> && group != GroupId::Empty;
  const auto addValues = [&](NodeValues& values, const NodeValues& source) {
    const double total = sumOf([&](NodeId leaf) { return source.self[leaf]; });
    values.total.add(total);
    values.self.add(isLeafFunction ? total : 0);
  };
  addValues(nodes_, *upright_);
  if (upright_->isDiff()) addValues(nodes_.base, upright_->base);
  nodes_.width.add(sumOf([&](NodeId leaf) { return upright_->ownWidth(leaf); }));
  const auto widest =
      std::ranges::max_element(climbs, {}, [&](const Climb& climb) { return upright_->ownWidth(climb.leaf); });
  nodes_.kind.add(group == GroupId::Empty ? FrameKind::Plain : upright_->kind[widest->at]);
  nodes_.group.add(group);
  climbs_.add(std::move(climbs));
  children_.add({0, 0});
  return nodes_.parent.add(parent);
}

std::vector<NodeId> InvertedTree::childrenOf(NodeId node) {
  if (std::vector<Climb> climbs = std::exchange(climbs_[node], {}); !climbs.empty()) {
    for (Climb& climb : climbs) {
      if (node != kRoot<NodeId>) climb.at = upright_->parent[climb.at];
      climb.group = upright_->group[climb.at];
    }
    std::erase_if(climbs, [](const Climb& climb) { return climb.at == kRoot<NodeId>; });
    sortStably(climbs, {}, [](const Climb& climb) { return climb.group; });
    const size_t first = nodes_.parent.size();
    for (auto start = climbs.begin(); start != climbs.end();) {
      const auto end =
          std::find_if(start, climbs.end(), [&](const Climb& climb) { return climb.group != start->group; });
      add(node, start->group, {start, end});
      start = end;
    }
    children_[node] = {first, nodes_.parent.size()};
  }
  const auto children = idRange<NodeId>(children_[node].first, children_[node].second);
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
