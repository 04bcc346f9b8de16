#pragma once

#include "read/dialects/span_sink.h"
#include "read/json_values.h"

namespace flamelet::jaeger {

// Gives the id of the span's process, which is empty if the span has its process within it.
std::string_view readSpan(json::object span, SpanSink& sink);

ResourceId readProcess(json::value process, SpanSink& sink);

} // namespace flamelet::jaeger
