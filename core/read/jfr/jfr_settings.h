#pragma once

#include "read/jfr/jfr_chunk.h"

namespace flamelet::jfr {

// What a recorder's settings say about its samples.
struct Sampling {
  double periodNs = 0;       // of execution samples; 0 if unknown
  double nativePeriodNs = 0; // of the JDK's samples in native code
  double wallPeriodNs = 0;
  // False for the JDK, which samples a few threads in each period and drops what it cannot walk, and for hardware
  // events.
  bool isPeriodCpuTime = false;
  bool isAllWall = false;     // every execution sample is a wall-clock sample
  bool isWallByState = false; // those with a thread state are, and those without are CPU samples
};

Sampling samplingOf(const Chunk& chunk, bool isFromAsyncProfiler);

} // namespace flamelet::jfr
