#include "traceview/service_map.h"

#include "base/hash_index.h"
#include "view/display.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

// The strongest last.
enum class Tie : uint8_t { None, Downstream, Upstream, Match };
constexpr std::array<std::string_view, 4> kTieNames = {"", "downstream", "upstream", "match"};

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

std::string serviceMap(TraceStudy& study, const Column<NodeId, uint8_t>& isMatch) {
  const SpanTree& tree = study.tree();
  const StringPool& strings = study.traces().strings;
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
  return jsonObject([&](JsonWriter& json) {
    json.key("services").objects(study.services(), [&](const ServiceTime& service) {
      json.field("name", strings[service.name]);
      json.field("color", serviceColor(strings[service.name]));
      json.field("type", typeOf(study.traces(), tree.span[service.firstNode]));
      json.field("spans", countText(service.spans, "span"));
      json.field("errors", service.errors == 0 ? "" : countText(service.errors, "error"));
      json.field("execution", figureOf(service.executionNs, "ns", study.whole()));
      json.field("tie", kTieNames[static_cast<size_t>(tieOfService[service.name])]);
    });
    json.key("calls").objects(callsOf(tree), [&](const ServiceCalls& calls) {
      json.field("caller", strings[calls.caller]);
      json.field("callee", strings[calls.callee]);
      json.field("count", countText(calls.calls, "call"));
      json.field("errors", calls.errors == 0 ? "" : countText(calls.errors, "error"));
      json.field("isLit", litCalls.find(pairOf(calls.caller, calls.callee)) != kNone<uint32_t>);
    });
    const auto idle = static_cast<double>(study.execution().idleNs);
    json.field("idle", idle == 0 ? std::nullopt : std::optional(figureOf(idle, "ns", study.whole())));
  });
}

} // namespace flamelet
