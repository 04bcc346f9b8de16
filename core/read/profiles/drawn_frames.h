#pragma once

#include "read/sample_log.h"

namespace flamelet {

// A box of a flame graph that someone else drew.
struct DrawnFrame {
  double row = 0; // any number that grows away from the root
  double left = 0;
  double width = 0;
  double value = 0;
  FrameId frame = kNone<FrameId>; // none for the root and for a separator
};

FrameId frameDrawnAs(std::string_view name, FrameKind kind, ProfileBuilder& builder);

// Rebuilds the stacks. Edges may be out by the tolerance; `countName` is what the picture calls its values.
Profile profileDrawnAs(std::vector<DrawnFrame> frames, double tolerance, std::string_view countName, SampleLog log);

} // namespace flamelet
