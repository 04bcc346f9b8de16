#pragma once

#include "read/jfr/jfr_chunk.h"
#include "read/jfr/jfr_metrics.h"

namespace flamelet::jfr {

// Adds a sample for each event that is one, and counts the others in a warning.
void readEvents(const Chunk& chunk, Samples& samples);

} // namespace flamelet::jfr
