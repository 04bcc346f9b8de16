#pragma once

#include "read/common/call_flow.h"

namespace flamelet {

// Splits a flow into stacks. A function is taken to behave alike for all its callers, down to a ten-thousandth of the
// total. Smaller amounts are dealt out in one piece each, which keeps every sum exact and the tree small.
class PathEstimator {
public:
  PathEstimator(const CallOrder* order, SampleLog* log);

  void addPaths(const CallFlow& flow, size_t metric);

private:
  // An amount that reaches a function from one stack of callers.
  struct Arrival {
    StackId callers{};
    double amount = 0;
  };
  using Arrivals = std::vector<Arrival>;

  bool isOverBudget() const;
  Arrivals takeArrivals(VertexId vertex);
  void takeDetour(VertexId member, double amount);
  void passOn(VertexId vertex, const CallFlow& flow, size_t metric);
  void addSelf(StackId stack, size_t metric, double amount);
  StackId truncatedRoot();

  const CallOrder* order_;
  SampleLog* log_;

  double leastShared_ = 0;
  Column<VertexId, Arrivals> arrivals_;
  Interner<SampleId, StackId> samples_;
};

} // namespace flamelet
