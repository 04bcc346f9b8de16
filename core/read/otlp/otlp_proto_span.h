#pragma once

#include "read/common/span_sink.h"

// Parsers for complete OTLP protobuf messages. Each throws protozero::exception if its message is malformed.
namespace flamelet::otlp::proto {

// Logs and metrics come in the same envelope as spans, and only their own fields tell them apart.
bool isSpan(std::string_view message);

void readSpan(std::string_view message, SpanSink& sink);
ResourceId readResource(std::string_view message, SpanSink& sink);
StringId readScopeName(std::string_view message, SpanSink& sink);

} // namespace flamelet::otlp::proto
