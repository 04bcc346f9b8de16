#pragma once

#include "base/buckets.h"
#include "read/common/call_graph.h"

// Treats cost as a flow from the roots, through calls, into self values.
namespace flamelet {

// Puts callers before callees. Functions that call each other form a cycle, whose first is its head, and the calls that
// lead back in that order are cut. A function in no cycle is its own head.
class CallOrder {
public:
  CallOrder(const Column<OutletId, Outlet>& all, const Column<OutletId, double>& costs,
            const Column<VertexId, uint8_t>& mayBeRoot);

  bool isCut(const Outlet& call) const { return positions_[call.callee] <= positions_[call.from]; }
  bool entersCycle(const Outlet& call) const { return head[call.from] != head[call.callee]; }

  const Column<OutletId, Outlet>& outlets;
  Buckets<OutletId> from; // by vertex, the heaviest first
  Buckets<OutletId> into; // the calls, by callee
  PlainVector<VertexId> vertices;
  Column<VertexId, VertexId> head;
  Buckets<VertexId> members;             // of each cycle, by its head, which comes first
  Column<VertexId, OutletId> towardHead; // the first call of a shortest path to the head

private:
  void sortFrom(std::span<const VertexId> starts);
  void findCycles();

  Column<VertexId, uint32_t> positions_;
};

// What enters each function equals what leaves it.
struct CallFlow {
  Column<OutletId, double> values; // 0 for a call that is cut
  Column<VertexId, double> asRoot;
  // What enters a cycle at this function, and goes on to the cycle's head in place of the calls that were cut.
  Column<VertexId, double> detour;
};

// Keeps every self value. A call from outside a cycle keeps its value too, unless the file contradicts itself.
CallFlow balancedFlow(const CallOrder& order, Column<OutletId, double> costs,
                      const Column<VertexId, uint8_t>& mayBeRoot);

} // namespace flamelet
