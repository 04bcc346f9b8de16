#pragma once

#include "layout/layout.h"
#include "query/search.h"

namespace flamelet {

enum class Direction : uint8_t { Parent, Child, Previous, Next };

// The node itself where there is no way in that direction. The child is the widest.
NodeId neighbourOf(Layout& layout, const Column<NodeId, NodeId>& parents, NodeId node, Direction direction);

// Hits are numbered from left to right, callers first. The index is below their count.
NodeId hitAt(Layout& layout, const Hits& hits, uint32_t index);

// The deepest node that spans all of a range.
NodeId deepestCovering(Layout& layout, double from, double to);

} // namespace flamelet
