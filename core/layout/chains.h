#pragma once

#include "query/call_tree.h"

#include <span>

namespace flamelet {

enum class ChainRole : uint8_t { None, Head, Tucked, ExpandedHead, Expanded };

// A chain is three or more frames in a row that pass their value on, each to one callee. Over all of them 1% may stay
// behind, or a stray sample would break every chain of a large profile; in a diff nothing may. The callee of the last
// keeps its own box, and so does any other that branches off.
struct Chains {
  Column<NodeId, ChainRole> role; // a tucked frame is drawn in the box of its chain's head
  uint32_t deepestRow = 0;
};

// `expanded` has the heads of the chains to leave as they are. Other nodes in it are ignored.
Chains collapseChains(const CallTree& tree, std::span<const NodeId> expanded);

} // namespace flamelet
