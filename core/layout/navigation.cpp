#include "layout/navigation.h"

namespace flamelet {

NodeId neighbourOf(Layout& layout, NodeId parent, NodeId node, Direction direction) {
  if (direction == Direction::Parent) return parent;
  if (direction == Direction::Child) {
    const std::span<const NodeId> children = layout.childrenOf(node);
    const auto widthOf = [&](NodeId child) { return layout.placeOf(child).to - layout.placeOf(child).from; };
    return children.empty() ? node : *std::ranges::max_element(children, {}, widthOf);
  }
  if (node == kRoot<NodeId>) return node;
  const std::span<const NodeId> siblings = layout.childrenOf(parent);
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

} // namespace flamelet
