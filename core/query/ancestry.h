#pragma once

#include "base/ids.h"

namespace flamelet {

// Finds a node's ancestors in logarithmic time, with one jump pointer for each node (Myers, 1983).
class Ancestry {
public:
  explicit Ancestry(const Column<NodeId, NodeId>& parents);

  uint32_t depthOf(NodeId node) const { return links_[node].depth; }
  // The node itself, if it is not deeper than that.
  NodeId ancestorAt(NodeId node, uint32_t depth) const;
  NodeId commonAncestor(NodeId one, NodeId other) const;

private:
  struct Link {
    NodeId parent{};
    NodeId jump{};
    uint32_t depth = 0;
    uint32_t depthOfJump = 0;
  };

  Column<NodeId, Link> links_{1};
};

} // namespace flamelet
