#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::async_profiler {

// The HTML flame graph of async-profiler 2 and later.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

bool matches(std::string_view head);

} // namespace flamelet::async_profiler
