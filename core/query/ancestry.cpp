#include "query/ancestry.h"

namespace flamelet {

Ancestry::Ancestry(const Column<NodeId, NodeId>& parents) {
  links_.reserve(parents.size());
  for (const NodeId node : parentsFirst(parents)) {
    const Link above = links_[parents[node]];
    const Link further = links_[above.jump];
    // Two jumps of equal length are joined.
    const bool joins = above.depth - further.depth == further.depth - further.depthOfJump;
    links_.add({.parent = parents[node],
                .jump = joins ? further.jump : parents[node],
                .depth = above.depth + 1,
                .depthOfJump = joins ? further.depthOfJump : above.depth});
  }
}

NodeId Ancestry::ancestorAt(NodeId node, uint32_t depth) const {
  while (links_[node].depth > depth) node = links_[node].depthOfJump >= depth ? links_[node].jump : links_[node].parent;
  return node;
}

NodeId Ancestry::commonAncestor(NodeId one, NodeId other) const {
  one = ancestorAt(one, depthOf(other));
  other = ancestorAt(other, depthOf(one));
  while (one != other) {
    const bool isBelow = links_[one].jump != links_[other].jump;
    one = isBelow ? links_[one].jump : links_[one].parent;
    other = isBelow ? links_[other].jump : links_[other].parent;
  }
  return one;
}

} // namespace flamelet
