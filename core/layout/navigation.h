#pragma once

#include "base/fields.h"
#include "layout/layout.h"
#include "query/search.h"

namespace flamelet {

enum class Direction : uint8_t { Parent, Child, Previous, Next, Hottest };
JSON_CHOICES(Direction, "parent", "child", "previous", "next", "hottest")

// Returns the node itself if it has no neighbour in that direction. Moving to a child picks the widest.
// The hottest frame is no neighbour; a pane asks its source for it.
NodeId neighbourOf(Layout& layout, NodeId parent, NodeId node, Direction direction);

// Hits are numbered from left to right, callers first. The index is below their count.
NodeId hitAt(Layout& layout, const Hits& hits, uint32_t index);

} // namespace flamelet
