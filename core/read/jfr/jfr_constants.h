#pragma once

#include "model/profile_builder.h"
#include "read/jfr/jfr_chunk.h"

#include <array>

namespace flamelet::jfr {

// Turns the stacks, threads and classes in one chunk's pools into a profile's, each once.
class Constants {
public:
  Constants(const Chunk* chunk, ProfileBuilder* builder);

  bool isFromAsyncProfiler() const { return isFromAsyncProfiler_; }

  // These take null too, which is the empty stack or the empty string.
  StackId stackOf(Value trace);
  StringId threadNameOf(Value thread);
  StringId classNameOf(Value type);
  // Without its prefix, as in `RUNNABLE`. Empty for async-profiler's `DEFAULT`, which marks a CPU sample.
  StringId stateOf(Value state);

private:
  struct Style {
    FrameKind kind = FrameKind::Plain;
    bool isNative = false;
  };

  // A frame as the chunk has it.
  struct Place {
    uint64_t method = 0;
    uint64_t type = 0;
    uint64_t line = 0;

    bool operator==(const Place&) const = default;
    uint64_t hash() const { return hashWords(method, (type << 32U) ^ line); }
  };

  struct RecentFrame {
    std::string_view bytes;
    FrameId frame{};
  };

  FrameId takeFrame(std::string_view& bytes);
  FrameId currentFrame();
  Style styleOf(Value frameType);
  Frame frameOf(Value method, Style style);

  const Chunk* chunk_;
  ProfileBuilder* builder_;
  bool isFromAsyncProfiler_ = false;
  Column<ConstantId, std::optional<StackId>> stacks_;
  Column<ConstantId, std::optional<StringId>> names_;
  Column<ConstantId, std::optional<Style>> styles_;
  Column<ConstantId, std::optional<FrameId>> methods_;
  Interner<uint32_t, Place> places_;
  PlainVector<FrameId> frames_; // by place
  std::array<RecentFrame, 4096> recent_{};

  // The stack that is being read.
  TypeId frameType_ = kNone<TypeId>;
  std::array<size_t, 3> frameFields_{}; // the positions of a Place's members
  Record frame_;
  PlainVector<FrameId> leafFirst_;
};

} // namespace flamelet::jfr
