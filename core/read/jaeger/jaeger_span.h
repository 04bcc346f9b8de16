#pragma once

#include "read/common/span_sink.h"
#include "json/json_values.h"

namespace flamelet::jaeger {

// Returns the span's processID, or an empty string if its process is inline.
std::string_view readSpan(json::object span, SpanSink& sink);

ResourceId readProcess(json::value process, SpanSink& sink);

} // namespace flamelet::jaeger
