#include "diff/ledger.h"

namespace flamelet {

Ledger::Ledger(const QueryResult* compared, const Attribution* owners, const Column<NodeId, double>* baseSelfs,
               const NoiseModel* model, Trend trend)
    : result(*compared), attribution(*owners), noise(*model), baseSelfs_(*baseSelfs),
      isForward_(trend == Trend::Growth), tick_(ticksOrNominal(model->valuePerSample, compared->tree)) {
  for (const NodeId node : result.tree.parent.ids())
    isOpen_.add(result.tree.self[node] != 0 || baseSelfs_[node] != 0 ? 1 : 0);
}

BaseAndNew Ledger::selfOf(NodeId node) const {
  return isOpen_[node] == 0 ? BaseAndNew{} : BaseAndNew{.base = baseSelfs_[node], .next = result.tree.self[node]};
}

BaseAndNew Ledger::sumOf(std::span<const NodeId> nodes) const {
  BaseAndNew sum;
  for (const NodeId node : nodes) sum += selfOf(node);
  return sum;
}

void Ledger::claim(std::span<const NodeId> nodes) {
  for (const NodeId node : nodes) isOpen_[node] = 0;
}

Nodes Ledger::nodesUnder(NodeId top) const {
  Nodes nodes = {top};
  for (size_t next = 0; next < nodes.size(); ++next)
    std::ranges::copy(result.tree.children()[indexOf(nodes[next])], std::back_inserter(nodes));
  std::erase_if(nodes, [&](NodeId node) { return isOpen_[node] == 0; });
  return nodes;
}

void Ledger::addNodesIn(CallId call, Nodes& nodes) const {
  std::ranges::copy_if(attribution.nodesOfCall[indexOf(call)], std::back_inserter(nodes),
                       [&](NodeId node) { return isOpen_[node] != 0; });
}

void Ledger::addNodesUnder(CallId top, Nodes& nodes) const {
  for (std::vector<CallId> pending = {top}; !pending.empty();) {
    const CallId call = pending.back();
    pending.pop_back();
    addNodesIn(call, nodes);
    std::ranges::copy(attribution.children[indexOf(call)], std::back_inserter(pending));
  }
}

Column<CallId, BaseAndNew> Ledger::selfsByCall() const {
  Column<CallId, BaseAndNew> selfs(attribution.parent.size());
  for (const NodeId node : isOpen_.ids()) selfs[attribution.call[node]] += selfOf(node);
  return selfs;
}

Column<GroupId, BaseAndNew> Ledger::selfsByOwner() const {
  Column<GroupId, BaseAndNew> selfs(attribution.presence.size(), {.isSelf = true});
  for (const NodeId node : isOpen_.ids()) selfs[ownerOf(node)] += selfOf(node);
  return selfs;
}

std::map<std::pair<GroupId, GroupId>, BaseAndNew> Ledger::partsOfOwnCosts() const {
  const Column<GroupId, BaseAndNew> costs = selfsByOwner();
  std::map<std::pair<GroupId, GroupId>, BaseAndNew> parts;
  for (const NodeId node : isOpen_.ids()) {
    if (isOpen_[node] == 0 || attribution.isOwn[attribution.call[node]] == 0 ||
        !noise.couldPassFloor(costs[ownerOf(node)]))
      continue;
    parts.try_emplace({ownerOf(node), attribution.libraryCall[node]}, BaseAndNew{.isSelf = true}).first->second +=
        selfOf(node);
  }
  return parts;
}

bool Ledger::seemsToHaveGrown(BaseAndNew value, GroupId function) const {
  constexpr double kLikely = 2;
  return growthOf(value) >= noise.floor && std::abs(noise.deviationOf(value, function).value_or(kLikely)) >= kLikely;
}

std::optional<GroupId> Ledger::addedFunctionIn(std::span<const NodeId> nodes, double least) const {
  std::map<GroupId, double> values;
  for (const NodeId node : nodes) {
    const GroupId function = attribution.oneSided[node];
    if (!isAdded(function)) continue;
    values[function] += after(selfOf(node));
    if (values[function] > least) return function;
  }
  return std::nullopt;
}

BaseAndNew Ledger::ticksOf(BaseAndNew value) const {
  const double base = std::max(value.base, 0.0) / tick_.base;
  const double next = std::max(value.next, 0.0) / tick_.next;
  return isForward_ ? BaseAndNew{.base = base, .next = next} : BaseAndNew{.base = next, .next = base};
}

double Ledger::expectedTickRatio() const {
  const double ratio = noise.scale * tick_.base / tick_.next;
  return isForward_ ? ratio : 1 / ratio;
}

} // namespace flamelet
