#pragma once

#include "read/common/reader.h"

#include <memory>

// The XML that `xctrace export` writes for a table of Instruments' Time Profiler or CPU Profiler.
namespace flamelet::xctrace {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::xctrace
