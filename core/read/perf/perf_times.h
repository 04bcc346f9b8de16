#pragma once

#include "read/common/sample_log.h"

#include <span>

namespace flamelet::perf {

// The samples of one event on one thread, whatever the CPU.
struct Series {
  uint32_t event = 0;
  uint32_t id = 0;
};

// Turns the instant that perf gives each sample into an interval. `periods` has, for each event, the metric of its
// periods if those are in nanoseconds. Requires a time for every sample.
void settleTimes(SampleLog& log, const Column<SampleId, Series>& seriesOf,
                 std::span<const std::optional<size_t>> periods);

} // namespace flamelet::perf
