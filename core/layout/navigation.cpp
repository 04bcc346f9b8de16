#include "layout/navigation.h"

namespace flamelet {

NodeId neighbourOf(Layout& layout, const Column<NodeId, NodeId>& parents, NodeId node, Direction direction) {
  if (direction == Direction::Parent) return parents[node];
  if (direction == Direction::Child) {
    const std::span<const NodeId> children = layout.childrenOf(node);
    const auto widthOf = [&](NodeId child) { return layout.placeOf(child).to - layout.placeOf(child).from; };
    return children.empty() ? node : *std::ranges::max_element(children, {}, widthOf);
  }
  if (node == kRoot<NodeId>) return node;
  const std::span<const NodeId> siblings = layout.childrenOf(parents[node]);
  const auto at = std::ranges::find(siblings, node);
  if (direction == Direction::Previous) return at == siblings.begin() ? node : *(at - 1);
  return siblings.end() - at < 2 ? node : *(at + 1);
}

NodeId hitAt(Layout& layout, const Hits& hits, uint32_t index) {
  NodeId node = kRoot<NodeId>;
  while (index >= hits.isHit[node]) {
    index -= hits.isHit[node];
    auto child = layout.childrenOf(node).begin();
    for (; index >= hits.inSubtree[*child]; ++child) index -= hits.inSubtree[*child];
    node = *child;
  }
  return node;
}

NodeId deepestCovering(Layout& layout, double from, double to) {
  const auto covers = [&](NodeId node) { return layout.placeOf(node).from <= from && layout.placeOf(node).to >= to; };
  for (NodeId node = kRoot<NodeId>;;) {
    const std::span<const NodeId> children = layout.childrenOf(node);
    const auto child = std::ranges::find_if(children, covers);
    if (child == children.end() || std::any_of(child + 1, children.end(), covers)) return node;
    node = *child;
  }
}

} // namespace flamelet
