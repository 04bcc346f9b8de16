#pragma once

#include "read/common/sample_log.h"

namespace flamelet {

// A box read from another tool's SVG or HTML flame graph.
struct DrawnFrame {
  double row = 0; // any number that grows away from the root
  double left = 0;
  double width = 0;
  double value = 0;
  FrameId frame = kNone<FrameId>; // none for the root and for a separator
};

FrameId frameDrawnAs(std::string_view name, FrameKind kind, ProfileBuilder& builder);

// Rebuilds stacks from the boxes, whose edges may be off by the tolerance. `countName` is the picture's unit.
Profile profileDrawnAs(std::vector<DrawnFrame> frames, double tolerance, std::string_view countName, SampleLog log);

} // namespace flamelet
