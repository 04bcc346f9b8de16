#include "diff/moved_work.h"

namespace flamelet {
namespace {

class MoveSettler {
public:
  MoveSettler(const QueryResult* result, const Attribution* attribution, const NoiseModel* noise,
              Column<NodeId, double>* baseSelfs)
      : attribution_(*attribution), baseSelfs_(*baseSelfs),
        gains_(result, attribution, baseSelfs, noise, Trend::Growth),
        losses_(result, attribution, baseSelfs, noise, Trend::Shrinkage), selfs_(gains_.selfsByCall()) {}

  std::vector<Move> run() && {
    const Column<GroupId, BaseAndNew> costs = gains_.selfsByOwner();
    const auto isLarge = [&](CallId call) {
      return attribution_.isOwn[call] != 0 && gains_.noise.couldPassFloor(costs[attribution_.owner[call]]);
    };
    std::map<std::pair<GroupId, GroupId>, std::vector<CallId>> edges;
    for (const CallId call : parentsFirst(attribution_.parent)) {
      const CallId caller = attribution_.parent[call];
      if (isLarge(call) && isLarge(caller))
        edges[{attribution_.owner[caller], attribution_.owner[call]}].push_back(call);
    }
    for (const std::vector<CallId>& callees : edges | std::views::values) {
      std::vector<CallId> callers = callees;
      for (CallId& call : callers) call = attribution_.parent[call];
      settle(callers, callees, Kinship::CallerAndCallee);
      settle(callees, callers, Kinship::CallerAndCallee);
    }
    settleDistantMoves();
    return std::move(moves_);
  }

private:
  enum class Kinship : uint8_t { CallerAndCallee, Distant };

  BaseAndNew costOf(std::span<const CallId> calls) const {
    BaseAndNew sum{.isSelf = true};
    for (const CallId call : calls) sum += selfs_[call];
    return sum;
  }

  Nodes nodesOf(std::span<const CallId> calls) const {
    Nodes nodes;
    for (const CallId call : calls) gains_.addNodesIn(call, nodes);
    return nodes;
  }

  // Moves up to `most` of what some nodes lost to those that gained, and returns how much.
  double transfer(std::span<const NodeId> from, std::span<const NodeId> to, double most) {
    const double amount = std::min({losses_.growthOf(gains_.sumOf(from)), gains_.growthOf(gains_.sumOf(to)), most});
    if (amount <= 0) return 0;
    // Each node takes part by how much it changed.
    const auto spread = [&](std::span<const NodeId> nodes, const Ledger& ledger, double value) {
      const auto changeOf = [&](NodeId node) { return std::max(ledger.growthOf(ledger.selfOf(node)), 0.0); };
      double sum = 0;
      for (const NodeId node : nodes) sum += changeOf(node);
      for (const NodeId node : nodes) {
        const double part = value / gains_.noise.scale * changeOf(node) / sum;
        baseSelfs_[node] += part;
        selfs_[attribution_.call[node]].base += part;
      }
    };
    spread(from, losses_, -amount);
    spread(to, gains_, amount);
    return amount;
  }

  // Between functions that do not call each other, only library calls show that it is the same work.
  void settleDistantMoves() {
    const Column<GroupId, BaseAndNew> costs = gains_.selfsByOwner();
    std::map<GroupId, std::vector<CallId>> payers;
    std::map<GroupId, std::vector<CallId>> receivers;
    for (const CallId call : parentsFirst(attribution_.parent)) {
      const GroupId owner = attribution_.owner[call];
      if (attribution_.isOwn[call] != 0 && losses_.hasGrown(costs[owner], owner)) payers[owner].push_back(call);
      if (attribution_.isOwn[call] != 0 && gains_.hasGrown(costs[owner], owner)) receivers[owner].push_back(call);
    }
    for (const std::vector<CallId>& from : payers | std::views::values) {
      for (const std::vector<CallId>& to : receivers | std::views::values) settle(from, to, Kinship::Distant);
    }
  }

  void settle(std::span<const CallId> payers, std::span<const CallId> receivers, Kinship kinship) {
    const GroupId payer = attribution_.owner[payers.front()];
    const GroupId receiver = attribution_.owner[receivers.front()];
    const BaseAndNew lost = costOf(payers);
    const BaseAndNew gained = costOf(receivers);
    if (!losses_.seemsToHaveGrown(lost, payer) || !gains_.seemsToHaveGrown(gained, receiver)) return;
    const Nodes from = nodesOf(payers);
    const Nodes to = nodesOf(receivers);
    const Move names{.from = losses_.addedFunctionIn(from, losses_.growthOf(lost) / 2).value_or(payer),
                     .to = gains_.addedFunctionIn(to, gains_.growthOf(gained) / 2).value_or(receiver)};

    // Work that has moved makes the same library calls. Otherwise a regression could hide behind an improvement.
    std::map<GroupId, std::pair<Nodes, Nodes>> byLibraryCall;
    for (const NodeId node : from) byLibraryCall[attribution_.libraryCall[node]].first.push_back(node);
    for (const NodeId node : to) byLibraryCall[attribution_.libraryCall[node]].second.push_back(node);
    if (kinship == Kinship::Distant) byLibraryCall.erase(GroupId::Empty);
    const double most = std::min(losses_.growthOf(lost), gains_.growthOf(gained));
    double moved = 0;
    for (const auto& [sources, targets] : byLibraryCall | std::views::values)
      moved += transfer(sources, targets, most - moved);
    // But a function that only one side has may do the same job in another way.
    if (kinship != Kinship::Distant && (names.from != payer || names.to != receiver))
      moved += transfer(from, to, most - moved);
    if (moved >= std::max(most / 2, gains_.noise.floor) && gains_.hasGrown(gained, receiver) &&
        losses_.hasGrown(lost, payer))
      moves_.push_back({.from = names.from, .to = names.to, .value = moved});
  }

  const Attribution& attribution_;
  Column<NodeId, double>& baseSelfs_;
  Ledger gains_;
  Ledger losses_;
  Column<CallId, BaseAndNew> selfs_;
  std::vector<Move> moves_;
};

} // namespace

std::vector<Move> settleMovedWork(const QueryResult& result, const Attribution& attribution, const NoiseModel& noise,
                                  Column<NodeId, double>& baseSelfs) {
  return MoveSettler(&result, &attribution, &noise, &baseSelfs).run();
}

} // namespace flamelet
