#pragma once

#include "read/common/v8_profile.h"

namespace flamelet::trace_event {

// The CPU profiles within a Chrome trace. Threads are indexes that the caller assigns.
class TraceEventSamples {
public:
  // The `data` of a Profile, ProfileChunk or CpuProfile event. The key is the same for all parts of one profile.
  void readPart(std::string_view key, uint32_t thread, double microseconds, json::value data, SampleLog& log);

  // The top-level `stackFrames` and `samples` that Hermes and others write.
  void readFrames(json::value frames, SampleLog& log);
  void addSample(uint32_t thread, std::string_view frame, double microseconds);

  void addTo(SampleLog& log, std::span<const LabelSetId> labelsOfThread);

private:
  struct Chunk {
    double loggedAt = 0;
    std::vector<StringId> samples;
    std::vector<double> deltas;
  };

  struct Pieces {
    uint32_t thread = 0;
    std::optional<double> start;
    v8::Tree tree;
    std::vector<Chunk> chunks;
  };

  StringPool keys_;
  std::vector<Pieces> profiles_;
  v8::Tree frames_;
  std::vector<std::vector<v8::Tick>> loose_; // by thread
};

} // namespace flamelet::trace_event
