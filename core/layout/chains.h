#pragma once

#include "query/call_tree.h"

#include <span>

namespace flamelet {

enum class ChainRole : uint8_t { None, Head, Tucked, ExpandedHead, Expanded };

// A chain is three or more frames in a row that each pass their whole value to one callee. They are all equally wide,
// so drawing them as one box loses no figure. The frame that ends the chain, by having a self value or several
// callees, keeps its own box.
struct Chains {
  Column<NodeId, ChainRole> role; // a tucked frame is drawn in the box of its chain's head
  uint32_t deepestRow = 0;
};

// `expanded` has the heads of the chains to leave as they are. Other nodes in it are ignored.
Chains collapseChains(const CallTree& tree, std::span<const NodeId> expanded);

} // namespace flamelet
