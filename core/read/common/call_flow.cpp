#include "read/common/call_flow.h"

#include "base/sort.h"

#include <cmath>

namespace flamelet {
namespace {

double sumOfParts(std::span<double* const> parts) {
  double sum = 0;
  for (const double* part : parts) sum += *part;
  return sum;
}

// Scales whole numbers so that they add up to `wanted`. If all are zero they get equal shares.
void rescale(std::span<double* const> parts, double wanted) {
  double left = sumOfParts(parts);
  if (left == wanted) return;
  if (left == 0) {
    for (double* part : parts) left += * part = 1;
  }
  for (double* part : parts) {
    const double share = *part >= left ? wanted : std::min(std::round(wanted * (*part / left)), wanted);
    left -= std::exchange(*part, share);
    wanted -= share;
  }
}

class FlowBalancer {
public:
  FlowBalancer(const CallOrder* order, Column<OutletId, double> costs)
      : order_(*order), flow_{.values = std::move(costs),
                              .asRoot = Column<VertexId, double>(order->head.size()),
                              .detour = Column<VertexId, double>(order->head.size())},
        direct_(order->head.size()) {}

  // Callees come first, so a function's total is known before its callers share it.
  CallFlow run(const Column<VertexId, uint8_t>& mayBeRoot) && {
    for (const VertexId vertex : order_.vertices | std::views::reverse) {
      double total = 0;
      for (const OutletId id : order_.from[indexOf(vertex)]) {
        if (order_.outlets[id].isCall() && order_.isCut(order_.outlets[id])) flow_.values[id] = 0;
        total += flow_.values[id];
      }
      if (order_.head[vertex] == vertex) {
        balanceHead(vertex, total, mayBeRoot[vertex] != 0);
      } else {
        balanceMember(vertex, total);
      }
    }
    return std::move(flow_);
  }

private:
  std::vector<double*> callsOf(VertexId callee, bool areEntries) {
    std::vector<double*> values;
    for (const OutletId id : order_.into[indexOf(callee)]) {
      const Outlet& call = order_.outlets[id];
      if (!order_.isCut(call) && order_.entersCycle(call) == areEntries) values.push_back(&flow_.values[id]);
    }
    return values;
  }

  // Calls within a cycle count some cost twice, so they are only proportions.
  void balanceMember(VertexId member, double total) {
    const std::vector<double*> inner = callsOf(member, false);
    const double entering = sumOfParts(callsOf(member, true));
    if (entering > 0)
      direct_[member] = std::min(entering, std::floor(total * (entering / (entering + sumOfParts(inner)))));
    flow_.detour[member] = entering - direct_[member];
    rescale(inner, total - direct_[member]);
  }

  void balanceHead(VertexId head, double total, bool mayBeRoot) {
    std::vector<double*> inflows = callsOf(head, true);
    const std::span<const VertexId> others = order_.members[indexOf(head)].subspan(1);
    for (const VertexId member : others) {
      if (!callsOf(member, true).empty()) inflows.push_back(&flow_.detour[member]);
    }
    const double entering = sumOfParts(inflows);
    if (inflows.empty() || (mayBeRoot && entering < total)) {
      flow_.asRoot[head] = total - entering;
    } else {
      rescale(inflows, total);
    }
    for (const VertexId member : others) rescale(callsOf(member, true), direct_[member] + flow_.detour[member]);
  }

  const CallOrder& order_;
  CallFlow flow_;
  Column<VertexId, double> direct_; // what enters a cycle at a function and stays in it or below it
};

} // namespace

CallOrder::CallOrder(const Column<OutletId, Outlet>& all, const Column<OutletId, double>& costs,
                     const Column<VertexId, uint8_t>& mayBeRoot)
    : outlets(all), head(mayBeRoot.size(), kNone<VertexId>), towardHead(mayBeRoot.size()),
      positions_(mayBeRoot.size()) {
  const size_t count = mayBeRoot.size();
  PlainVector<OutletId> heaviestFirst;
  Column<VertexId, double> excess(count); // what leaves a function beyond what its callers account for
  for (const OutletId id : all.ids()) {
    heaviestFirst.push_back(id);
    excess[all[id].from] += costs[id];
    if (all[id].isCall()) excess[all[id].callee] -= costs[id];
  }
  sortStably(heaviestFirst, {}, [&](OutletId id) { return -costs[id]; });
  from = {count, heaviestFirst, [&](OutletId id) { return indexOf(all[id].from); }};
  into = {count + 1, heaviestFirst, [&](OutletId id) { return all[id].isCall() ? indexOf(all[id].callee) : count; }};
  PlainVector<VertexId> starts;
  for (const VertexId vertex : mayBeRoot.ids()) starts.push_back(vertex);
  sortStably(starts, {}, [&](VertexId vertex) {
    return std::pair(mayBeRoot[vertex] == 0 && !into[indexOf(vertex)].empty(), -excess[vertex]);
  });
  sortFrom(starts);
  findCycles();
  members = {count, vertices, [&](VertexId vertex) { return indexOf(head[vertex]); }};
}

// The reverse of the order in which a depth-first walk leaves the functions.
void CallOrder::sortFrom(std::span<const VertexId> starts) {
  struct Visit {
    VertexId vertex;
    uint32_t next;
  };
  Column<VertexId, uint8_t> isSeen(starts.size());
  PlainVector<Visit> path;
  const auto enter = [&](VertexId vertex) {
    if (std::exchange(isSeen[vertex], 1) == 0) path.push_back({.vertex = vertex, .next = 0});
  };
  vertices.resize(starts.size(), {});
  auto position = static_cast<uint32_t>(starts.size());
  for (const VertexId start : starts) {
    for (enter(start); !path.empty();) {
      Visit& visit = path[path.size() - 1];
      const std::span<const OutletId> own = from[indexOf(visit.vertex)];
      if (visit.next == own.size()) {
        positions_[visit.vertex] = --position;
        vertices[position] = path.takeLast().vertex;
      } else if (const Outlet& outlet = outlets[own[visit.next++]]; outlet.isCall()) {
        enter(outlet.callee);
      }
    }
  }
}

// Kosaraju's algorithm: in that order, the callers of a function that have no head yet are in its cycle.
void CallOrder::findCycles() {
  PlainVector<VertexId> queue;
  size_t next = 0;
  for (const VertexId first : vertices) {
    if (head[first] != kNone<VertexId>) continue;
    head[first] = first;
    for (queue.push_back(first); next < queue.size(); ++next) {
      for (const OutletId call : into[indexOf(queue[next])]) {
        const VertexId caller = outlets[call].from;
        if (head[caller] != kNone<VertexId>) continue;
        head[caller] = first;
        towardHead[caller] = call;
        queue.push_back(caller);
      }
    }
  }
}

CallFlow balancedFlow(const CallOrder& order, Column<OutletId, double> costs,
                      const Column<VertexId, uint8_t>& mayBeRoot) {
  return FlowBalancer(&order, std::move(costs)).run(mayBeRoot);
}

} // namespace flamelet
