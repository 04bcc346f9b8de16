#include "layout/chains.h"

namespace flamelet {

Chains collapseChains(const CallTree& tree, std::span<const NodeId> expanded) {
  constexpr size_t kShortestChain = 3;
  const double passedOn = tree.isDiff() ? 1 : 0.99;
  Column<NodeId, NodeId> heir(tree.parent.size(), kNone<NodeId>);
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (tree.width[node] > 0 && tree.width[node] >= passedOn * tree.width[tree.parent[node]])
      heir[tree.parent[node]] = node;
  }
  Chains chains{.role = Column<NodeId, ChainRole>(tree.parent.size())};
  std::vector<NodeId> frames;
  const auto startChainAt = [&](NodeId head) {
    frames.clear();
    for (NodeId node = head; heir[node] != kNone<NodeId> && tree.width[heir[node]] >= passedOn * tree.width[head];
         node = heir[node])
      frames.push_back(node);
    if (frames.size() < kShortestChain) return;
    const bool isExpanded = std::ranges::contains(expanded, head);
    for (const NodeId frame : frames) chains.role[frame] = isExpanded ? ChainRole::Expanded : ChainRole::Tucked;
    chains.role[head] = isExpanded ? ChainRole::ExpandedHead : ChainRole::Head;
  };
  Column<NodeId, uint32_t> rows(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (chains.role[node] == ChainRole::None) startChainAt(node);
    rows[node] = rows[tree.parent[node]] + (chains.role[node] == ChainRole::Tucked ? 0 : 1);
    if (tree.width[node] > 0) chains.deepestRow = std::max(chains.deepestRow, rows[node]);
  }
  return chains;
}

} // namespace flamelet
