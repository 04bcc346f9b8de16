#pragma once

#include "trace/span_forest.h"

namespace flamelet {

// One trace in depth-first order, siblings by their start. The root is no span: it holds the trace's roots.
struct SpanTree {
  Column<NodeId, NodeId> parent;
  Column<NodeId, SpanId> span;
};

SpanTree spanTree(const Traces& traces, const SpanForest& forest, TraceId trace);

struct ServiceCount {
  StringId name{};
  uint32_t spans = 0;
};

// The busiest first.
std::vector<ServiceCount> countServices(const Traces& traces, std::span<const SpanId> spans);

} // namespace flamelet
