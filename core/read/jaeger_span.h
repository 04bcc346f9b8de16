#pragma once

#include "read/json_values.h"
#include "read/span_sink.h"

namespace flamelet::jaeger {

// Gives the id of the span's process, which is empty if the span has its process within it.
std::string_view readSpan(json::object span, SpanSink& sink);

ResourceId readProcess(json::value process, SpanSink& sink);

} // namespace flamelet::jaeger
