#pragma once

#include "read/dialects/span_sink.h"

// Whole messages of OTLP's protobuf. Each throws protozero::exception if its message is malformed.
namespace flamelet::otlp_proto {

// Logs and metrics come in the same envelope as spans, and only their own fields tell them apart.
bool isSpan(std::string_view message);

void readSpan(std::string_view message, SpanSink& sink);
ResourceId readResource(std::string_view message, SpanSink& sink);
StringId readScopeName(std::string_view message, SpanSink& sink);

} // namespace flamelet::otlp_proto
