#include "layout/layout.h"

namespace flamelet {

NodeId Layout::deepestCovering(double from, double to) {
  const auto covers = [&](NodeId node) { return placeOf(node).from <= from && placeOf(node).to >= to; };
  for (NodeId node = kRoot<NodeId>;;) {
    const std::span<const NodeId> children = childrenOf(node);
    const auto child = std::ranges::find_if(children, covers);
    if (child == children.end() || std::any_of(child + 1, children.end(), covers)) return node;
    node = *child;
  }
}

std::optional<Box> hitTest(Layout& layout, Viewport viewport, double x, uint32_t row) {
  viewport.firstRow = row;
  viewport.rows = 1;
  std::optional<Box> nearest;
  double least = viewport.pixelWidth();
  for (const Box& box : layout.boxesIn(viewport)) {
    const double distance = std::max(box.place.from - x, x - box.place.to);
    if (distance > least) continue;
    least = distance;
    nearest = box;
  }
  return nearest;
}

} // namespace flamelet
