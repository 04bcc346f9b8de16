#pragma once

#include "model/profile_builder.h"

#include <string_view>

namespace flamelet::folded {

// Turns text such as `main;read_[k]` into stacks.
class FoldedStacks {
public:
  struct Position {
    StackId stack = kRoot<StackId>;
    bool isWaker = false; // past bcc's `--`, after which come the frames of the thread that woke this one
  };

  explicit FoldedStacks(ProfileBuilder* builder) : builder_(builder) {}

  // The text is padded (see simd.h).
  Position descend(Position from, std::string_view frames);

private:
  bool extendAtOnce(StackId& stack, std::string_view& frames);
  FrameId frameSpelled(StringId id);
  FrameId makeFrame(std::string_view spelling, FrameKind unlessAnnotated);

  ProfileBuilder* builder_;
  StringPool spellings_;
  Column<StringId, FrameId> frameOfSpelling_{1, kNone<FrameId>};
  Column<FrameId, std::string_view> spellingOfFrame_; // empty if the text alone does not identify the frame
};

} // namespace flamelet::folded
