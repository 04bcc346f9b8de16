#pragma once

#include "present/common/graph_source.h"
#include "trace/trace_analysis.h"

namespace flamelet {

// At full detail, the card includes the span's attributes, events, links and resource.
Card spanCard(TraceAnalysis& analysis, NodeId node, CardDetail detail);

// When a span's events happened, from the start of the trace, in order.
std::vector<int64_t> eventTimesOf(const SpanTree& tree, NodeId node);

} // namespace flamelet
