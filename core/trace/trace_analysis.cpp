#include "trace/trace_analysis.h"

#include <charconv>

namespace flamelet {

// Printing every id of a large trace is slow, so ids that cannot match are ruled out first.
NodeId TraceAnalysis::nodeWithId(std::string_view id) const {
  const auto& spans = traces().spans;
  SpanKey asHex = 0;
  std::from_chars(id.data(), id.data() + id.size(), asHex, 16);
  const StringId asFirst = traces().strings.find(id);
  const StringId asRepeat = traces().strings.find(id.substr(0, id.rfind('#')));
  NodeId respelled = kNone<NodeId>; // a link's id is in hex, while the span's may be in decimal or base64
  for (const NodeId node : parentsFirst(tree_.parent)) {
    const SpanId span = tree_.span[node];
    const StringId spelling = spans.spelling[span];
    const bool mayBe =
        spelling == kNone<StringId> ? spans.key[span] == asHex : spelling == asFirst || spelling == asRepeat;
    if (mayBe && idOf(node) == id) return node;
    if (id.size() == 16 && spans.key[span] == asHex) respelled = std::min(respelled, node);
  }
  return respelled;
}

const ExecutionTime& TraceAnalysis::execution() {
  if (!execution_) execution_ = executionTimeOf(tree_);
  return *execution_;
}

const CriticalPath& TraceAnalysis::critical() {
  if (!critical_) critical_ = criticalPathOf(tree_);
  return *critical_;
}

const std::vector<ServiceTime>& TraceAnalysis::services() {
  if (!services_) services_ = servicesOf(tree_, execution());
  return *services_;
}

} // namespace flamelet
