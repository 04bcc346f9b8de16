#pragma once

#include "model/profile.h"

#include <vector>

namespace flamelet {

// Replaces some of a profile's frames, each by one frame or by a chain of inlined calls. No value changes.
class FrameRewriter {
public:
  explicit FrameRewriter(Profile* profile) : profile_(profile), chains_(profile->frames.size()) {}

  // Repairs text that is not UTF-8.
  StringId string(std::string_view text);
  // Adds a frame in `function` to the chain that replaces `old`, below those that were added before.
  void add(FrameId old, Function function, Frame frame);
  // Also drops the frames and functions that were replaced, so that their names are gone from exports too.
  void finish() &&;

private:
  Profile* profile_;
  Column<FrameId, std::vector<std::pair<Function, Frame>>> chains_;
  bool hasChanges_ = false;
};

} // namespace flamelet
