#pragma once

#include "view/scene.h"
#include "view/trace_set.h"

namespace flamelet {

// In full it has the span's attributes, events, links and resource.
Card spanCard(const TraceSet& set, const TraceSummary& trace, SpanId span, Depth depth);

} // namespace flamelet
