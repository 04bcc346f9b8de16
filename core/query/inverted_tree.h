#pragma once

#include "query/call_tree.h"

namespace flamelet {

// A call tree with its leaves as roots. Whole, it would be several times the size, so a node's children are made
// only when they are asked for. Only the roots have a self value.
class InvertedTree {
public:
  // The tree outlives this.
  explicit InvertedTree(const CallTree* upright);

  const CallNodes& nodes() const { return nodes_; }
  std::vector<NodeId> childrenOf(NodeId node);

  // The node at which the widest stack through a node of the upright tree reaches that node's frame.
  NodeId counterpartOf(NodeId upright);

private:
  // A stack, known by its leaf, and how far up it this node is.
  struct Climb {
    NodeId leaf;
    NodeId at;
  };

  NodeId add(NodeId parent, GroupId group, std::vector<Climb> climbs);

  const CallTree* upright_;
  CallNodes nodes_;
  Column<NodeId, std::vector<Climb>> climbs_; // emptied once the children are made
  Column<NodeId, std::pair<size_t, size_t>> children_;
};

} // namespace flamelet
