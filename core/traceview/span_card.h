#pragma once

#include "trace/trace_study.h"
#include "view/scene.h"

namespace flamelet {

// In full it has the span's attributes, events, links and resource.
Card spanCard(TraceStudy& study, NodeId node, Depth depth);

// When a span's events happened, from the start of the trace, in order.
std::vector<int64_t> eventTimesOf(const SpanTree& tree, NodeId node);

} // namespace flamelet
