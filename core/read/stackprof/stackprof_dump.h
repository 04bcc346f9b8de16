#pragma once

#include "read/common/sample_log.h"

namespace flamelet::stackprof {

// Frames' ids are addresses of 64 bits, so they and the other numbers of `raw` are interned.
enum class WordId : uint32_t {};

struct FrameEntry {
  FunctionId function = kNone<FunctionId>;
  double self = 0;
  std::vector<std::pair<WordId, double>> edges; // callees, and the samples in which each was called from here
  std::vector<std::pair<uint32_t, double>> selfByLine;
};

struct Dump {
  std::string mode;
  double interval = 0;
  double missedSamples = 0;
  Interner<WordId, uint64_t> words;
  Column<WordId, FrameEntry> frames;
  PlainVector<WordId> raw;        // for each run of samples: a depth, that many frames from the root, and a count
  PlainVector<uint32_t> rawLines; // parallel to `raw`, or empty
  PlainVector<double> deltas;     // the microseconds before each sample
};

// From the stacks if the dump has them, and else from its edges.
Profile profileFrom(Dump dump, SampleLog log);

} // namespace flamelet::stackprof
