#include "present/common/outline.h"

#include <ranges>

namespace flamelet {

const std::vector<Outline::Line>& Outline::lines(Layout& layout, const Column<NodeId, NodeId>& parents,
                                                 NodeId selected) {
  constexpr int kOpenAtFirst = 12;
  if (open_.empty()) {
    NodeId node = kRoot<NodeId>;
    for (int depth = 0; depth < kOpenAtFirst && !layout.childrenOf(node).empty();
         ++depth, node = layout.childrenOf(node).front())
      open_.insert(node);
  }
  if (std::exchange(revealed_, selected) != selected && selected != kNone<NodeId>) {
    for (NodeId node = selected; node != kRoot<NodeId>; node = parents[node]) open_.insert(parents[node]);
    lines_.clear();
  }
  if (!lines_.empty()) return lines_;
  for (std::vector<Line> pending = {{.node = kRoot<NodeId>, .depth = 0}}; !pending.empty();) {
    const Line line = lines_.emplace_back(pending.back());
    pending.pop_back();
    if (!isOpen(line.node)) continue;
    for (const NodeId child : layout.childrenOf(line.node) | std::views::reverse)
      pending.push_back({.node = child, .depth = line.depth + 1});
  }
  return lines_;
}

// The root cannot be collapsed.
void Outline::toggle(NodeId node) {
  if (node == kRoot<NodeId> || node == kNone<NodeId> || open_.empty()) return;
  if (open_.erase(node) == 0) open_.insert(node);
  lines_.clear();
}

} // namespace flamelet
