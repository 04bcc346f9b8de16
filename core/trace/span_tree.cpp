#include "trace/span_tree.h"

#include <algorithm>
#include <ranges>

namespace flamelet {

SpanTree spanTree(const Traces& traces, const SpanForest& forest, TraceId trace) {
  const std::span<const SpanId> spans = forest.spansByTrace[indexOf(trace)];
  Column<SpanId, uint32_t> bucketOfChildren(forest.parent.size());
  for (uint32_t place = 0; place < spans.size(); ++place) bucketOfChildren[spans[place]] = place + 1;
  const auto bucketUnder = [&](SpanId parent) { return parent == kNone<SpanId> ? 0 : bucketOfChildren[parent]; };
  Buckets<SpanId> children(spans.size() + 1, spans, [&](SpanId span) { return bucketUnder(forest.parent[span]); });

  SpanTree tree;
  std::vector<std::pair<SpanId, NodeId>> pending = {{kNone<SpanId>, kRoot<NodeId>}};
  while (!pending.empty()) {
    const auto [span, parent] = pending.back();
    pending.pop_back();
    tree.span.add(span);
    const NodeId node = tree.parent.add(parent);
    const std::span<SpanId> siblings = children[bucketUnder(span)];
    std::ranges::sort(siblings, {}, [&](SpanId child) { return std::pair(traces.spans.startNs[child], child); });
    for (const SpanId child : siblings | std::views::reverse) pending.emplace_back(child, node);
  }
  return tree;
}

std::vector<ServiceCount> countServices(const Traces& traces, std::span<const SpanId> spans) {
  Column<StringId, uint32_t> counts(traces.strings.size());
  for (const SpanId span : spans) ++counts[serviceOf(traces, span)];
  std::vector<ServiceCount> services;
  for (const StringId name : counts.ids()) {
    if (counts[name] > 0) services.push_back({.name = name, .spans = counts[name]});
  }
  std::ranges::sort(services, {}, [&](const ServiceCount& service) {
    return std::pair(~service.spans, traces.strings[service.name]);
  });
  return services;
}

} // namespace flamelet
