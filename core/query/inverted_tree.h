#pragma once

#include "base/pyramid.h"
#include "query/ancestry.h"
#include "query/call_tree.h"

namespace flamelet {

// A call tree with its leaves as roots. Whole, it would be several times the size, so a node's children are made
// only when they are asked for. Only the roots have a self value.
//
// A node is a range of the stacks, which making its children sorts by their next caller. In deep recursion, level after
// level has nearly all the stacks. Once that has cost too much, all are sorted whole, and ranges are only searched.
class InvertedTree {
public:
  // The upright tree must outlive this. The stacks are sorted whole after `patience` passes over as many nodes as it
  // has.
  explicit InvertedTree(const CallTree* upright, uint32_t patience = 16);

  const CallNodes& nodes() const { return nodes_; }
  std::vector<NodeId> childrenOf(NodeId node);

  // Maps a node of the upright tree to the inverted one, by following the widest stack through it.
  NodeId counterpartOf(NodeId upright);

private:
  // A stack, identified by its leaf, and the ancestor of that leaf which it has been followed to.
  struct Climb {
    NodeId leaf;
    NodeId at;
    GroupId group; // of `at`; kept here so that sorting does not jump about the upright tree
  };

  struct Range {
    size_t from = 0; // in climbs_
    size_t to = 0;
    uint32_t depth = 0;
    size_t firstChild = 0; // 0 until the children are made
    size_t childCount = 0;
  };

  struct Sums {
    double value = 0;
    double base = 0;
    double width = 0;
    double widest = 0;
    NodeId widestLeaf{};
    size_t widestAt = 0;

    Sums& operator+=(const Sums& other);
  };

  Sums sumsAt(size_t climb) const;
  // The upright node that a climb has at this depth of the inverted tree; the root if its stack is not that deep.
  NodeId callerAt(size_t climb, uint32_t depth) const;
  void add(NodeId parent, Range range);
  void climbOneLevel(Range range);
  void sortWhole();

  const CallTree* upright_;
  CallNodes nodes_;
  Column<NodeId, Range> ranges_;
  PlainVector<Climb> climbs_;
  int64_t stepsLeft_;
  std::optional<Ancestry> ancestry_; // set once the stacks are sorted whole
  Pyramid<Sums> sums_;               // empty until then
};

} // namespace flamelet
