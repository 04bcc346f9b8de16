#include "present/trace/service_map.h"

#include "base/hash_index.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

Column<NodeId, Tie> tiesOf(const SpanTree& tree, const Column<NodeId, uint8_t>& isMatch) {
  Column<NodeId, Tie> ties(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (ties[tree.parent[node]] != Tie::None) ties[node] = Tie::Downstream;
    if (isMatch[node] != 0) ties[node] = Tie::Match;
  }
  for (const NodeId node : childrenFirst(tree.parent)) {
    if (ties[node] >= Tie::Upstream) ties[tree.parent[node]] = std::max(ties[tree.parent[node]], Tie::Upstream);
  }
  return ties;
}

} // namespace

ServiceMap serviceMapOf(TraceAnalysis& analysis, const Column<NodeId, uint8_t>& isMatch) {
  const SpanTree& tree = analysis.tree();
  const StringPool& strings = analysis.traces().strings;
  Column<StringId, Tie> tieOfService(strings.size());
  Interner<uint32_t, uint64_t> litCalls;
  if (!isMatch.empty()) {
    const Column<NodeId, Tie> ties = tiesOf(tree, isMatch);
    for (const NodeId node : parentsFirst(tree.parent)) {
      if (ties[node] == Tie::None) continue;
      tieOfService[tree.service(node)] = std::max(tieOfService[tree.service(node)], ties[node]);
      if (tree.parent[node] != kRoot<NodeId>)
        litCalls.intern(pairOf(tree.service(tree.parent[node]), tree.service(node)));
    }
  }
  const auto errorText = [](uint64_t count) { return count == 0 ? "" : countText(count, "error"); };
  ServiceMap map;
  for (const ServiceTime& service : analysis.services()) {
    map.services.push_back({.name = std::string(strings[service.name]),
                            .color = serviceColor(analysis.forest().colors, strings[service.name]),
                            .type = std::string(typeOf(analysis.traces(), tree.span[service.firstNode])),
                            .spans = countText(service.spans, "span"),
                            .errors = errorText(service.errors),
                            .execution = figureOf(service.executionNs, "ns", analysis.whole()),
                            .tie = tieOfService[service.name]});
  }
  for (const ServiceCalls& calls : callsOf(tree)) {
    map.calls.push_back({.caller = std::string(strings[calls.caller]),
                         .callee = std::string(strings[calls.callee]),
                         .count = countText(calls.calls, "call"),
                         .errors = errorText(calls.errors),
                         .isLit = litCalls.find(pairOf(calls.caller, calls.callee)) != kNone<uint32_t>});
  }
  if (const auto idle = static_cast<double>(analysis.execution().idleNs); idle != 0)
    map.idle = figureOf(idle, "ns", analysis.whole());
  return map;
}

} // namespace flamelet
