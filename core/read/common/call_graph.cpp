#include "read/common/call_graph.h"

#include "read/common/call_flow.h"
#include "read/common/call_paths.h"

#include <set>

namespace flamelet {
namespace {

// Edges cannot say how often a cycle was gone round, and so not which of its functions were on a stack together.
void warnOfCycles(const CallOrder& order, SampleLog& log) {
  std::set<FunctionId> inCycles;
  Column<VertexId, uint32_t> callers(order.head.size());
  VertexId example = kNone<VertexId>; // the one with the most callers in its cycle
  for (const Outlet& call : order.outlets) {
    if (!call.isCall() || call.from == call.callee || order.entersCycle(call)) continue;
    inCycles.insert(log.builder().frameAt(call.frame).function);
    ++callers[call.callee];
    if (order.head[call.callee] != call.callee &&
        (example == kNone<VertexId> || callers[call.callee] > callers[example]))
      example = call.callee;
  }
  if (example == kNone<VertexId>) return;
  log.warnings().add("call-cycles",
                     concat("Functions that call each other in a cycle have estimated totals, often too low, such as ",
                            excerpt(log.builder().nameOf(order.outlets[order.towardHead[example]].frame)),
                            ". Their self values are exact."),
                     inCycles.size());
}

} // namespace

CallGraph::Costs& CallGraph::costsOf(size_t metric) {
  if (metric >= costs_.size()) costs_.resize(metric + 1);
  return costs_[metric];
}

void CallGraph::add(OutletId outlet, size_t metric, double value) {
  Column<OutletId, double>& values = costsOf(metric).values;
  if (indexOf(outlet) >= values.size()) values.resize(outlets_.size());
  values[outlet] += value;
}

void CallGraph::addSamples() {
  const Column<OutletId, Outlet>& outlets = outlets_.values();
  costs_.resize(std::max<size_t>(log_->metrics().size(), 1));
  for (Costs& costs : costs_) {
    costs.values.resize(outlets.size());
    for (const OutletId outlet : outlets.ids()) {
      if (costs.values[outlet] < 0 && !outlets[outlet].isCall())
        log_->warnings().add("negative-costs", "Negative costs, such as memory that was freed, were left out.");
      costs.values[outlet] = std::max(costs.values[outlet], 0.0);
    }
  }
  const CallOrder order(outlets, costs_.front().values, mayBeRoot_);
  warnOfCycles(order, *log_);
  PathEstimator estimator(&order, log_);
  for (size_t metric = 0; metric < log_->metrics().size(); ++metric) {
    Costs& costs = costs_[metric];
    const Column<VertexId, uint8_t> mayBeRoot =
        costs.areProportions ? Column<VertexId, uint8_t>(mayBeRoot_.size()) : mayBeRoot_;
    estimator.addPaths(balancedFlow(order, std::move(costs.values), mayBeRoot), metric);
    log_->metrics()[metric].isTreeEstimated = std::ranges::any_of(outlets, &Outlet::isCall);
  }
}

} // namespace flamelet
