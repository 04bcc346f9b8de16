#pragma once

#include "query/call_tree.h"

namespace flamelet {

// A call tree with its leaves as roots. Whole, it would be several times the size, so a node's children are made
// only when they are asked for. Only the roots have a self value.
class InvertedTree {
public:
  // The upright tree must outlive this.
  explicit InvertedTree(const CallTree* upright);

  const CallNodes& nodes() const { return nodes_; }
  std::vector<NodeId> childrenOf(NodeId node);

  // Maps a node of the upright tree to the inverted one, by following the widest stack through it.
  NodeId counterpartOf(NodeId upright);

private:
  // A stack, identified by its leaf, and the ancestor of that leaf which this node stands for.
  struct Climb {
    NodeId leaf;
    NodeId at;
    GroupId group; // of `at`; kept here so that sorting does not jump about the upright tree
  };

  NodeId add(NodeId parent, GroupId group, std::vector<Climb> climbs);

  const CallTree* upright_;
  CallNodes nodes_;
  Column<NodeId, std::vector<Climb>> climbs_; // emptied once the children are made
  Column<NodeId, std::pair<size_t, size_t>> children_;
};

} // namespace flamelet
