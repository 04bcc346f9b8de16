#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::trace_event {

// Chrome's trace events: timed calls, and the CPU profiles among them.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::trace_event
