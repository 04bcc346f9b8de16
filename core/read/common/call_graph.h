#pragma once

#include "read/common/sample_log.h"

// Profiles that have edges from callers to callees, and no stacks.
namespace flamelet {

// A function, or one level of a recursive function.
enum class VertexId : uint32_t {};
enum class OutletId : uint32_t {};

// Where a part of a function's total goes: into its own code at one line, or into its calls of one callee there.
struct Outlet {
  VertexId from{};
  FrameId frame{};                   // the function, at that line
  VertexId callee = kNone<VertexId>; // none for self

  bool isCall() const { return callee != kNone<VertexId>; }
  bool operator==(const Outlet&) const = default;
  uint64_t hash() const { return hashWords(pairOf(from, callee), frame); }
};

// Collects self values and edges, and estimates stacks that add up to them. Values must be whole numbers.
class CallGraph {
public:
  explicit CallGraph(SampleLog* log) : log_(log) {}

  VertexId addVertex() { return mayBeRoot_.add(0); }
  // Says that a function may also run with no caller. It then keeps as a root what its callers do not account for.
  void allowAsRoot(VertexId vertex) { mayBeRoot_[vertex] = 1; }

  OutletId outlet(const Outlet& outlet) { return outlets_.intern(outlet); }
  // The metric is one of the log's. A call's value includes all that runs under it.
  void add(OutletId outlet, size_t metric, double value);
  // Says that in this metric the calls' values are only proportions, such as how often each was made.
  void takeCallsAsProportions(size_t metric) { costsOf(metric).areProportions = true; }

  // Adds the samples to the log. The first metric decides where cycles are cut.
  void addSamples();

private:
  struct Costs {
    Column<OutletId, double> values;
    bool areProportions = false;
  };

  Costs& costsOf(size_t metric);

  SampleLog* log_;
  Column<VertexId, uint8_t> mayBeRoot_;
  Interner<OutletId, Outlet> outlets_;
  std::vector<Costs> costs_;
};

} // namespace flamelet
