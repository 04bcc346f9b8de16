#include "trace/services.h"

#include "base/hash_index.h"
#include "base/sort.h"

#include <algorithm>

namespace flamelet {

std::vector<ServiceCount> countServices(const Traces& traces) {
  Column<StringId, uint32_t> counts(traces.strings.size());
  for (const SpanId span : traces.spans.key.ids()) ++counts[serviceOf(traces, span)];
  std::vector<ServiceCount> services;
  for (const StringId name : counts.ids()) {
    if (counts[name] > 0) services.push_back({.name = name, .spans = counts[name]});
  }
  sortStably(services, {},
             [&](const ServiceCount& service) { return std::pair(~service.spans, traces.strings[service.name]); });
  return services;
}

std::vector<ServiceTime> servicesOf(const SpanTree& tree, const ExecutionTime& execution) {
  Interner<uint32_t, StringId> places;
  std::vector<ServiceTime> services;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const uint32_t place = places.intern(tree.service(node));
    if (place == services.size()) {
      services.emplace_back().name = tree.service(node);
      services.back().firstNode = node;
    }
    ServiceTime& service = services[place];
    ++service.spans;
    service.errors += tree.isError(node) ? 1 : 0;
    if (!tree.isTimed(node)) continue;
    ++service.timedSpans;
    service.durationNs += static_cast<double>(tree.times[node].length());
    service.executionNs += execution.ns[node];
    service.gapNs += static_cast<double>(execution.gapNs[node]);
  }
  sortStably(services, {},
             [](const ServiceTime& service) { return std::pair(-service.executionNs, service.firstNode); });
  return services;
}

std::vector<ServiceCalls> callsOf(const SpanTree& tree) {
  Interner<uint32_t, uint64_t> places;
  std::vector<ServiceCalls> edges;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const NodeId parent = tree.parent[node];
    if (parent == kRoot<NodeId> || tree.service(parent) == tree.service(node)) continue;
    const uint32_t place = places.intern(pairOf(tree.service(parent), tree.service(node)));
    if (place == edges.size()) edges.push_back({.caller = tree.service(parent), .callee = tree.service(node)});
    // A parent's error counts against the call only if the parent is the call's client span.
    const bool isClient = tree.traces->spans.kind[tree.span[parent]] == SpanKind::Client;
    ++edges[place].calls;
    edges[place].errors += tree.isError(node) || (isClient && tree.isError(parent)) ? 1 : 0;
  }
  return edges;
}

std::string_view typeOf(const Traces& traces, SpanId span) {
  if (const std::string_view own = attributeOf(traces, span, {"span.type"}); !own.empty()) return own;
  const std::string_view database = attributeOf(traces, span, {"db.system.name", "db.system", "db.type"});
  if (isOneOf(database, {"redis", "valkey", "memcached"})) return "cache";
  if (!database.empty() || !attributeOf(traces, span, {"db.statement", "sql.query"}).empty()) return "db";
  if (!attributeOf(traces, span, {"messaging.system"}).empty()) return "queue";
  if (!attributeOf(traces, span, {"rpc.system.name", "rpc.system"}).empty()) return "rpc";
  if (!attributeOf(traces, span, {"http.request.method", "http.method", "http.path"}).empty()) return "web";
  const SpanKind kind = traces.spans.kind[span];
  return kind == SpanKind::Producer || kind == SpanKind::Consumer ? "queue" : "custom";
}

} // namespace flamelet
