#include "trace/serial_calls.h"

#include "base/sort.h"
#include "trace/operation_names.h"

namespace flamelet {

std::vector<SerialCalls> serialCallsIn(const SpanTree& tree, uint32_t leastCalls) {
  struct Runs {
    StringId operation{};
    SerialCalls longest;
    SerialCalls open;
    int64_t reached = 0;
  };
  OperationNames operations(tree.traces, Peers::WithPaths);
  std::vector<SerialCalls> found;
  std::vector<NodeId> children;
  for (const NodeId parent : parentsFirst(tree.parent)) {
    children.clear();
    tree.eachChild(parent, [&](NodeId child) { children.push_back(child); });
    if (children.size() < leastCalls) continue;
    Interner<uint32_t, uint64_t> places;
    std::vector<Runs> all;
    for (const NodeId child : children) {
      if (!tree.runs(child)) continue;
      const StringId operation = operations.of(tree.span[child]);
      const uint32_t place = places.intern(pairOf(tree.service(child), operation));
      if (place == all.size()) all.push_back({.operation = operation});
      Runs& runs = all[place];
      // Clocks that tick in milliseconds make calls that follow one another overlap a little.
      const auto [from, to] = tree.times[child];
      if (runs.open.count == 0 || runs.reached - from > (to - from) / 10) runs.open = {.first = child};
      ++runs.open.count;
      runs.open.ns += to - from;
      runs.reached = std::max(runs.reached, to);
      if (runs.open.count > runs.longest.count) runs.longest = runs.open;
    }
    for (const Runs& runs : all) {
      if (runs.longest.count >= leastCalls) found.emplace_back(runs.longest).operation = operations[runs.operation];
    }
  }
  sortStably(found, {}, [](const SerialCalls& calls) { return std::pair(-calls.ns, calls.first); });
  return found;
}

} // namespace flamelet
