#pragma once

#include "diff/attribution.h"
#include "diff/noise.h"

#include <map>

namespace flamelet {

using Nodes = std::vector<NodeId>;

// Improvements are found as the regressions of the opposite comparison.
enum class Trend : int8_t { Growth = 1, Shrinkage = -1 };

// The self values of a compared tree that no row explains yet. A row claims its nodes, so that nothing counts twice.
// "Before" and "after" follow the trend, and are in the new side's scale.
class Ledger {
public:
  // `baseSelfs` stand in for the tree's own, so that work which has moved can be compared where it is now.
  Ledger(const QueryResult* compared, const Attribution* owners, const Column<NodeId, double>* baseSelfs,
         const NoiseModel* model, Trend trend);

  const QueryResult& result;
  const Attribution& attribution;
  const NoiseModel& noise;

  BaseAndNew selfOf(NodeId node) const;
  BaseAndNew sumOf(std::span<const NodeId> nodes) const;
  void claim(std::span<const NodeId> nodes);

  // The unclaimed nodes that have a self value: under a node, in a call, or in a call and those below it.
  Nodes nodesUnder(NodeId top) const;
  void addNodesIn(CallId call, Nodes& nodes) const;
  void addNodesUnder(CallId top, Nodes& nodes) const;
  Column<CallId, BaseAndNew> selfsByCall() const;
  Column<GroupId, BaseAndNew> selfsByOwner() const;
  // By own function and the library function that it calls, which is empty for its self value. Only for those
  // functions whose cost could pass the floor.
  std::map<std::pair<GroupId, GroupId>, BaseAndNew> partsOfOwnCosts() const;
  GroupId ownerOf(NodeId node) const { return attribution.owner[attribution.call[node]]; }

  double before(BaseAndNew value) const { return isForward_ ? noise.scale * value.base : value.next; }
  double after(BaseAndNew value) const { return isForward_ ? value.next : noise.scale * value.base; }
  double growthOf(BaseAndNew value) const { return after(value) - before(value); }
  bool hasGrown(BaseAndNew value, GroupId function) const {
    return growthOf(value) > 0 && noise.judge(value, function) != Verdict::Noise;
  }
  // True if the growth is likely, by a test that makes no allowance for the many others.
  bool seemsToHaveGrown(BaseAndNew value, GroupId function) const;
  bool isAdded(GroupId function) const {
    return attribution.presence[function] == (isForward_ ? Presence::New : Presence::Base);
  }
  bool isRemoved(GroupId function) const {
    return attribution.presence[function] == (isForward_ ? Presence::Base : Presence::New);
  }

  // An added function that has more than this much in these nodes.
  std::optional<GroupId> addedFunctionIn(std::span<const NodeId> nodes, double least) const;

  // A value as independent samples, with `base` for before and `next` for after; and their ratio if nothing changed.
  BaseAndNew ticksOf(BaseAndNew value) const;
  double expectedTickRatio() const;

private:
  const Column<NodeId, double>& baseSelfs_;
  bool isForward_;
  BaseAndNew tick_;
  Column<NodeId, uint8_t> isOpen_;
};

} // namespace flamelet
