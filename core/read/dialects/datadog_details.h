#pragma once

#include "read/dialects/span_sink.h"
#include "read/json_values.h"

// Links and events come as members of a span or, from tracers that predate those, as JSON text in its `meta`.
namespace flamelet::datadog {

void readLink(json::object link, SpanSink& sink);
void readEvent(json::object event, SpanSink& sink);

} // namespace flamelet::datadog
