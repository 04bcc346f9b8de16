#pragma once

#include "read/common/reader.h"

#include <memory>

// Java Flight Recorder files, from the JDK and from async-profiler.
namespace flamelet::jfr {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::jfr
