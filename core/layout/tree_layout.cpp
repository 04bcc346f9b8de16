#include "layout/tree_layout.h"

#include <ranges>
#include <tuple>

namespace flamelet {

TreeLayout::TreeLayout(const CallTree* tree, const StringPool* names, Order order)
    : tree_(tree), names_(names), order_(order), children_(tree->children), depth_(tree->parent.size()),
      left_(tree->parent.size()), isExpanded_(tree->parent.size()) {
  for (const NodeId node : tree->parent.ids()) {
    if (node != kRoot<NodeId>) depth_[node] = depth_[tree->parent[node]] + 1;
    if (tree->width[node] > 0) rowCount_ = std::max(rowCount_, depth_[node] + 1);
  }
}

std::vector<Box> TreeLayout::boxesIn(const Viewport& viewport) {
  std::vector<Box> boxes;
  if (rowCount_ == 0) return boxes;
  std::vector<std::span<const NodeId>> pending = {{&kRoot<NodeId>, 1}};
  while (!pending.empty()) {
    const std::span<const NodeId> siblings = pending.back();
    pending.pop_back();
    eachBoxInRow(
        siblings, viewport, [&](NodeId node) { return knownPlace(node); },
        [&](Box box, bool isNarrow) {
          box.hidesDescendants = isNarrow;
          const uint32_t row = box.place.row;
          if (row >= viewport.firstRow && (row - viewport.firstRow) % viewport.rowStep == 0) boxes.push_back(box);
          if (!isNarrow && row + 1 < viewport.endRow()) pending.push_back(expand(box.nodes.front()));
        });
  }
  return boxes;
}

Place TreeLayout::placeOf(NodeId node) {
  std::vector<NodeId> unexpanded;
  for (NodeId at = node; at != kRoot<NodeId> && !isExpanded_[indexOf(tree_->parent[at])]; at = tree_->parent[at]) {
    unexpanded.push_back(tree_->parent[at]);
  }
  for (const NodeId ancestor : unexpanded | std::views::reverse) expand(ancestor);
  return knownPlace(node);
}

std::span<const NodeId> TreeLayout::childrenOf(NodeId node) {
  placeOf(node);
  return expand(node);
}

std::span<const NodeId> TreeLayout::expand(NodeId placed) {
  const std::span<NodeId> children = children_[indexOf(placed)];
  if (!isExpanded_[indexOf(placed)]) {
    isExpanded_[indexOf(placed)] = true;
    std::ranges::sort(children, {}, [&](NodeId child) {
      // Values that cancel out leave a node with no width; in either order it goes last.
      const double width = tree_->width[child];
      return std::tuple(width == 0, order_ == Order::LeftHeavy ? -width : 0, (*names_)[tree_->group[child]]);
    });
    double left = left_[placed];
    for (const NodeId child : children) left_[child] = std::exchange(left, left + tree_->width[child]);
  }
  return {children.begin(),
          std::ranges::partition_point(children, [&](NodeId child) { return tree_->width[child] > 0; })};
}

Place TreeLayout::knownPlace(NodeId placed) const {
  const double whole = tree_->width[kRoot<NodeId>];
  if (whole == 0) return {};
  return {.from = left_[placed] / whole, .to = (left_[placed] + tree_->width[placed]) / whole, .row = depth_[placed]};
}

} // namespace flamelet
