#include "layout/chains.h"

namespace flamelet {

Chains collapseChains(const CallTree& tree, std::span<const NodeId> expanded) {
  constexpr uint8_t kShortestChain = 3;
  // How many frames pass their value on, from this one down; counted only as far as it matters.
  Column<NodeId, uint8_t> lengths(tree.parent.size());
  for (const NodeId node : childrenFirst(tree.parent)) {
    if (tree.width[node] > 0 && tree.width[node] == tree.width[tree.parent[node]])
      lengths[tree.parent[node]] = std::min<uint8_t>(lengths[node] + 1, kShortestChain);
  }
  lengths[kRoot<NodeId>] = 0;
  const auto isHead = [&](NodeId node) { return lengths[node] == kShortestChain && lengths[tree.parent[node]] == 0; };

  Chains chains{.role = Column<NodeId, ChainRole>(tree.parent.size())};
  for (const NodeId node : expanded) {
    if (node != kNone<NodeId> && isHead(node)) chains.role[node] = ChainRole::ExpandedHead;
  }
  Column<NodeId, uint32_t> rows(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    const ChainRole above = chains.role[tree.parent[node]];
    ChainRole& role = chains.role[node];
    if (lengths[node] > 0 && above != ChainRole::None) {
      role = above == ChainRole::Head || above == ChainRole::Tucked ? ChainRole::Tucked : ChainRole::Expanded;
    } else if (role == ChainRole::None && isHead(node)) {
      role = ChainRole::Head;
    }
    rows[node] = rows[tree.parent[node]] + (role == ChainRole::Tucked ? 0 : 1);
    if (tree.width[node] > 0) chains.deepestRow = std::max(chains.deepestRow, rows[node]);
  }
  return chains;
}

} // namespace flamelet
