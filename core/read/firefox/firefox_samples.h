#pragma once

#include "read/common/sample_log.h"
#include "read/firefox/firefox_tables.h"

namespace flamelet::firefox {

// Adds the samples and allocations of all its threads. Their times count from 1970.
void addSamples(const Process& process, SampleLog& log);

} // namespace flamelet::firefox
