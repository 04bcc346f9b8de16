#pragma once

#include "read/common/v8_profile.h"

namespace flamelet::trace_event {

// The CPU profiles within a Chrome trace. Threads are indexes that the caller assigns.
class TraceEventSamples {
public:
  // The `data` of a Profile, ProfileChunk or CpuProfile event. The key is the same for all parts of one profile.
  // `isAtStart` is true for a Profile event, which is logged as the profiler starts.
  void readPart(std::string_view key, uint32_t thread, std::optional<double> microseconds, bool isAtStart,
                json::value data, SampleLog& log);

  // The top-level `stackFrames` and `samples` that Hermes and others write.
  void readFrames(json::value frames, SampleLog& log);
  void addSample(uint32_t thread, std::string_view frame, double microseconds, std::string_view counter, double weight);

  // Makes the times relative to `origin`. Returns the metric to show first, if there is any.
  std::optional<size_t> addTo(SampleLog& log, std::span<const LabelSetId> labelsOfThread, double origin);

private:
  struct Chunk {
    double loggedAt = 0;
    std::vector<StringId> samples;
    Column<SampleId, double> deltas;
    std::vector<uint32_t> lines;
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
  std::vector<v8::Ticks> loose_; // by thread; a weight's metric is at first its counter
  StringPool counters_;          // what the samples' weights count
  bool hasWeights_ = false;
};

} // namespace flamelet::trace_event
