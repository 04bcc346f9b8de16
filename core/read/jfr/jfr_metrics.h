#pragma once

#include "read/common/sample_log.h"

#include <array>

namespace flamelet::jfr {

// In the order in which they are listed. The first that a recording has is its default.
enum class Measure : uint8_t {
  Cpu,
  Samples,
  Wall,
  WallSamples,
  NativeSamples,
  Allocated,
  AllocatedInTlabs,
  LockTime,
  LockCount,
  ParkTime,
  ParkCount,
  LiveBytes,
  LiveObjects,
  Malloc,
  MallocInUse,
};
inline constexpr size_t kMeasures = 15;

// The samples of all chunks, with the metrics that their events turn out to have.
class Samples {
public:
  explicit Samples(Warnings* warnings) : log_(warnings) {}

  SampleLog& log() { return log_; }

  // These set a value of the last sample. `period` is what one tick adds, for a sampled metric.
  void set(Measure measure, double value, double period = 0);
  void setAllocated(LabelSetId thread, double weight);
  void setMalloc(uint64_t address, int64_t timeNs, double size);

  void addFree(uint64_t address, int64_t timeNs) { blocks_.push_back({.address = address, .timeNs = timeNs}); }
  // Each dump of a recording lists the live objects again, so only the last list counts.
  void forgetLiveObjects();

  // `endNs` is when the recording ended.
  Profile finish(int64_t endNs) &&;

private:
  struct BlockEvent {
    uint64_t address = 0;
    int64_t timeNs = 0;
    uint32_t index = kNone<uint32_t>; // among the allocations; none for a free
  };

  // A sample has a value in few of the metrics, so their columns are made only at the end, each at its full size.
  struct Values {
    PlainVector<SampleId> samples;
    PlainVector<double> values;
    double period = 0;
  };

  Values& valuesOf(Measure measure) { return measures_[static_cast<size_t>(measure)]; }
  void settleFrees();
  void warnOfEarlyAllocations();

  SampleLog log_;
  std::array<Values, kMeasures> measures_;
  PlainVector<BlockEvent> blocks_;
  Interner<uint32_t, LabelSetId> allocatingThreads_;
  double firstWeights_ = 0; // of each thread's first allocation sample
  double largestLaterWeight_ = 0;
};

} // namespace flamelet::jfr
