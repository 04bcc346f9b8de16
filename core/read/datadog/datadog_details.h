#pragma once

#include "read/common/span_sink.h"
#include "json/json_values.h"

// Links and events come as members of a span or, from tracers that predate those, as JSON text in its `meta`.
namespace flamelet::datadog {

void readLink(json::object link, SpanSink& sink);
void readEvent(json::object event, SpanSink& sink);

} // namespace flamelet::datadog
