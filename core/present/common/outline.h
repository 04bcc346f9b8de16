#pragma once

#include "layout/layout.h"

#include <set>

namespace flamelet {

// Tracks the expanded rows of a tree that is shown as a table. The hot path starts expanded.
class Outline {
public:
  struct Line {
    NodeId node;
    uint32_t depth;
  };

  // The selected node is always among the lines.
  const std::vector<Line>& lines(Layout& layout, const Column<NodeId, NodeId>& parents, NodeId selected);
  bool isOpen(NodeId node) const { return open_.contains(node); }
  void toggle(NodeId node);
  void reorder() { lines_.clear(); }

private:
  std::set<NodeId> open_;
  std::vector<Line> lines_;
  NodeId revealed_ = kNone<NodeId>;
};

} // namespace flamelet
