#include "layout/tree_layout.h"

#include "base/sort.h"

#include <ranges>

namespace flamelet {

TreeSource sourceFor(const CallTree* tree, std::optional<uint32_t> deepest) {
  const auto childrenOf = [tree](NodeId node) {
    const std::span<const NodeId> children = tree->children()[indexOf(node)];
    return std::vector(children.begin(), children.end());
  };
  return {.nodes = tree, .childrenOf = childrenOf, .deepestRow = deepest ? *deepest : deepestRow(*tree)};
}

TreeLayout::TreeLayout(TreeSource source, const StringPool* names, Order order)
    : source_(std::move(source)), names_(names), order_(order), placementOf_(source_.nodes->parent.size()) {
  placementOf_[kRoot<NodeId>] = 1;
}

uint32_t TreeLayout::rowCount() const {
  return source_.nodes->width[kRoot<NodeId>] == 0 ? 0 : source_.deepestRow + (source_.hidesRoot ? 0 : 1);
}

std::vector<Box> TreeLayout::boxesIn(const Viewport& viewport) {
  std::vector<Box> boxes;
  if (rowCount() == 0) return boxes;
  std::vector<std::span<const NodeId>> pending = {source_.hidesRoot ? expand(kRoot<NodeId>)
                                                                    : std::span(&kRoot<NodeId>, 1)};
  while (!pending.empty()) {
    const std::span<const NodeId> siblings = pending.back();
    pending.pop_back();
    eachBoxInRow(
        siblings, viewport, [&](size_t index) { return knownPlace(siblings[index]); },
        [&](Box box, bool isNarrow) {
          box.hidesDescendants = isNarrow;
          const uint32_t row = box.place.row;
          const bool isOnWantedRow = row >= viewport.firstRow && (row - viewport.firstRow) % viewport.rowStep == 0;
          if (isOnWantedRow && !isTucked(box.nodes.front())) boxes.push_back(box);
          if (!isNarrow && row + 1 < viewport.endRow()) pending.push_back(expand(box.nodes.front()));
        });
  }
  return boxes;
}

Place TreeLayout::placeOf(NodeId node) {
  const Column<NodeId, NodeId>& parents = source_.nodes->parent;
  placementOf_.resize(parents.size());
  std::vector<NodeId> unexpanded;
  for (NodeId at = node; at != kRoot<NodeId> && placement(parents[at]).children == 0; at = parents[at])
    unexpanded.push_back(parents[at]);
  for (const NodeId ancestor : unexpanded | std::views::reverse) expand(ancestor);
  return knownPlace(node);
}

std::span<const NodeId> TreeLayout::childrenOf(NodeId node) {
  placeOf(node);
  return expand(node);
}

std::span<const NodeId> TreeLayout::expand(NodeId placed) {
  if (placementOf_[placed] == 0) return {}; // it has no width
  if (const uint32_t list = placement(placed).children; list != 0) return lists_[list];
  placement(placed).children = static_cast<uint32_t>(lists_.size());
  std::vector<NodeId>& children = lists_.emplace_back(source_.childrenOf(placed));
  const CallNodes& nodes = *source_.nodes;
  placementOf_.resize(nodes.parent.size());
  // Values that cancel out leave a node with no width.
  std::erase_if(children, [&](NodeId child) { return nodes.width[child] == 0; });
  sortStably(children, [&](NodeId one, NodeId other) {
    if (order_ == Order::LeftHeavy && nodes.width[one] != nodes.width[other])
      return nodes.width[one] > nodes.width[other];
    return simd::isBefore((*names_)[nodes.group[one]], (*names_)[nodes.group[other]]);
  });
  double left = placement(placed).left;
  const uint32_t row = placed == kRoot<NodeId> && source_.hidesRoot ? 0 : placement(placed).row + 1;
  for (const NodeId child : children)
    placementOf_[child] = placements_.add(
        {.left = std::exchange(left, left + nodes.width[child]), .row = isTucked(child) ? row - 1 : row});
  return children;
}

Place TreeLayout::knownPlace(NodeId placed) const {
  const Column<NodeId, double>& widths = source_.nodes->width;
  const double whole = widths[kRoot<NodeId>];
  if (whole == 0) return {};
  const Placement& placement = placements_[placementOf_[placed]];
  return {.from = placement.left / whole, .to = (placement.left + widths[placed]) / whole, .row = placement.row};
}

} // namespace flamelet
