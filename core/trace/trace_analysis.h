#pragma once

#include "trace/critical_path.h"
#include "trace/services.h"

namespace flamelet {

// One trace's span tree and its timings. The timings are computed on first use, since drawing needs none of them.
class TraceAnalysis {
public:
  // The forest must outlive the analysis.
  TraceAnalysis(const SpanForest* forest, TraceId trace, Clocks clocks)
      : forest_(forest), clocks_(clocks), tree_(spanTree(*forest, trace, clocks)) {}

  const SpanForest& forest() const { return *forest_; }
  const Traces& traces() const { return *forest_->traces; }
  const SpanTree& tree() const { return tree_; }
  const TraceSummary& summary() const { return tree_.summary; }
  Clocks clocks() const { return clocks_; }
  // The denominator of percentages.
  double whole() const { return static_cast<double>(summary().durationNs.value_or(0)); }

  std::string idOf(NodeId node) const { return printedId(*forest_, tree_.span[node]); }
  std::string nameOf(NodeId node) const { return frameNameOf(traces(), tree_.span[node]); }
  // kNone if no span has this printed id.
  NodeId nodeWithId(std::string_view id) const;

  const ExecutionTime& execution();
  const CriticalPath& critical();
  const std::vector<ServiceTime>& services();

private:
  const SpanForest* forest_;
  Clocks clocks_;
  SpanTree tree_;
  std::optional<ExecutionTime> execution_;
  std::optional<CriticalPath> critical_;
  std::optional<std::vector<ServiceTime>> services_;
};

} // namespace flamelet
