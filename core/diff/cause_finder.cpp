#include "diff/cause_finder.h"

#include "diff/more_calls.h"
#include "query/function_table.h"

#include <set>

namespace flamelet {
namespace {

// How much of a growth a part must hold to explain it.
constexpr double kExplains = 0.7;

// The edges between own functions, callers before their callees. A recursive function's inner calls are left out.
std::vector<CallEdge> edgesOf(const Ledger& ledger, const Column<CallId, BaseAndNew>& totals) {
  const Attribution& attribution = ledger.attribution;
  CallTree shape;
  for (const CallId call : attribution.parent.ids()) {
    shape.parent.add(idAt<NodeId>(indexOf(attribution.parent[call])));
    shape.group.add(attribution.owner[call]);
  }
  const Column<NodeId, uint8_t>& isOutermost = outermostCalls(shape, attribution.presence.size());
  Column<GroupId, BaseAndNew> ofCallee(attribution.presence.size());
  const auto isEdge = [&](CallId call) {
    return attribution.isOwn[call] != 0 && isOutermost[idAt<NodeId>(indexOf(call))] != 0;
  };
  for (const CallId call : parentsFirst(attribution.parent)) {
    if (isEdge(call)) ofCallee[attribution.owner[call]] += totals[call];
  }
  Interner<uint32_t, uint64_t> known;
  std::vector<CallEdge> edges;
  for (const CallId call : parentsFirst(attribution.parent)) {
    const GroupId callee = attribution.owner[call];
    if (!isEdge(call) || !ledger.noise.couldPassFloor(ofCallee[callee])) continue;
    const GroupId caller = attribution.owner[attribution.parent[call]];
    const uint32_t index = known.intern(pairOf(caller, callee));
    if (index == edges.size())
      edges.push_back(
          {.caller = caller, .callee = callee, .ofOtherCallers = ofCallee[callee], .callerTotal = ofCallee[caller]});
    edges[index].calls.push_back(call);
    edges[index].value += totals[call];
    edges[index].ofOtherCallers -= totals[call];
  }
  return edges;
}

GroupFlags grownOwnCosts(const Ledger& ledger, const Column<GroupId, BaseAndNew>& costs) {
  GroupFlags hasGrown(costs.size());
  for (const GroupId function : costs.ids()) hasGrown[function] = ledger.hasGrown(costs[function], function) ? 1 : 0;
  // A new loop or library call can be beyond doubt by itself, and yet be lost in the noise of the rest of the function.
  for (const auto& [key, part] : ledger.partsOfOwnCosts()) {
    const BaseAndNew& cost = costs[key.first];
    if (ledger.hasGrown(part, key.first) && ledger.seemsToHaveGrown(cost, key.first) &&
        ledger.growthOf(cost) >= ledger.growthOf(part) / 2)
      hasGrown[key.first] = 1;
  }
  return hasGrown;
}

Nodes nodesOfOwner(const Ledger& ledger, GroupId function) {
  Nodes nodes;
  for (const CallId call : ledger.attribution.owner.ids()) {
    if (ledger.attribution.owner[call] == function) ledger.addNodesIn(call, nodes);
  }
  return nodes;
}

// If a function that only the new side has does most of the owner's work, that is the one to name.
void addOwnCost(Explanation& explanation, GroupId function) {
  const Ledger& ledger = explanation.ledger;
  Nodes nodes = nodesOfOwner(ledger, function);
  if (nodes.empty()) return;
  const std::optional<GroupId> added = ledger.addedFunctionIn(nodes, kExplains * ledger.after(ledger.sumOf(nodes)));
  explanation.add({.function = added.value_or(function), .kind = added ? ChangeKind::NewCode : ChangeKind::Slower},
                  std::move(nodes));
}

// Works from the leaves up, so that a row is for the smallest subtree whose growth is beyond the noise.
void explainSubtrees(Explanation& explanation) {
  const Ledger& ledger = explanation.ledger;
  const Attribution& attribution = ledger.attribution;
  Column<CallId, BaseAndNew> totals = ledger.selfsByCall();
  const Column<GroupId, BaseAndNew> costs = ledger.selfsByOwner();
  for (const CallId call : childrenFirst(attribution.parent)) {
    if (attribution.isOwn[call] == 0) continue;
    if (!ledger.hasGrown(totals[call], attribution.owner[call])) {
      totals[attribution.parent[call]] += totals[call];
      continue;
    }
    Nodes nodes;
    ledger.addNodesUnder(call, nodes);
    std::set<GroupId> owners;
    for (const NodeId node : nodes) owners.insert(ledger.ownerOf(node));
    double everywhere = 0;
    for (const GroupId owner : owners) everywhere += ledger.growthOf(costs[owner]);
    const double growth = ledger.growthOf(totals[call]);
    // Otherwise the calls have moved here from another caller.
    if (everywhere < growth / 2) continue;
    const GroupId most = std::ranges::max(owners, {}, [&](GroupId owner) { return ledger.growthOf(costs[owner]); });
    if (ledger.growthOf(costs[most]) >= kExplains * growth) {
      addOwnCost(explanation, most);
    } else {
      explanation.add({.function = attribution.owner[call], .isTotal = true}, std::move(nodes));
    }
  }
}

} // namespace

void Explanation::add(Cause cause, Nodes nodes) {
  cause.value = ledger.sumOf(nodes);
  cause.value.isSelf = !cause.isTotal;
  ledger.claim(nodes);
  const auto same = std::ranges::find(claims, cause.function, [](const Claim& claim) { return claim.cause.function; });
  if (same == claims.end()) return claims.push_back({.cause = std::move(cause), .nodes = std::move(nodes)});
  if (ledger.growthOf(cause.value) > ledger.growthOf(same->cause.value)) std::swap(cause, same->cause);
  same->cause.value += cause.value;
  same->cause.isTotal |= cause.isTotal;
  same->cause.hasOwnPart |= cause.hasOwnPart;
  std::ranges::copy(cause.callees, std::back_inserter(same->cause.callees));
  std::ranges::copy(nodes, std::back_inserter(same->nodes));
}

void explainMoreCalls(Explanation& explanation) {
  // Files and packages are not called.
  if (explanation.ledger.result.grouping.by >= GroupBy::File && !explanation.ledger.result.profile->isOfSpans()) return;
  // Each test may read a whole subtree. No real comparison has this many calls that grew past the floor.
  constexpr int kMostTests = 1000;
  const Ledger& ledger = explanation.ledger;
  const Column<CallId, BaseAndNew> totals = subtreeSums(ledger.attribution.parent, ledger.selfsByCall());
  std::optional<CallRateTest> test;
  Column<CallId, uint8_t> isExplained(totals.size());
  int tests = 0;
  const GroupFlags isCalleeGrown = grownOwnCosts(ledger, ledger.selfsByOwner());
  // A later step would name the callee if its own cost has grown, or if it holds the growth of its caller.
  const auto hasGrown = [&](BaseAndNew value, const CallEdge& edge) {
    const bool holdsCallersGrowth = ledger.hasGrown(edge.callerTotal, edge.caller) &&
                                    ledger.growthOf(value) >= kExplains * ledger.growthOf(edge.callerTotal);
    return ledger.hasGrown(value, edge.callee) ||
           ((isCalleeGrown[edge.callee] != 0 || holdsCallersGrowth) && ledger.seemsToHaveGrown(value, edge.callee));
  };
  for (CallEdge& edge : edgesOf(ledger, totals)) {
    std::erase_if(edge.calls, [&](CallId call) {
      if (isExplained[call] != 0) edge.value -= totals[call];
      return isExplained[call] != 0;
    });
    // If the other callers lost as much, the calls have only moved.
    if (edge.calls.empty() || !hasGrown(edge.value, edge) ||
        -ledger.growthOf(edge.ofOtherCallers) > ledger.growthOf(edge.value) / 2 || ++tests > kMostTests)
      continue;
    if (!test) test.emplace(&ledger);
    if (!test->isMoreFrequent(edge, totals)) continue;
    Nodes nodes;
    for (std::vector<CallId> pending = edge.calls; !pending.empty();) {
      const CallId call = pending.back();
      pending.pop_back();
      isExplained[call] = 1;
      ledger.addNodesIn(call, nodes);
      std::ranges::copy(ledger.attribution.children[indexOf(call)], std::back_inserter(pending));
    }
    if (!hasGrown(ledger.sumOf(nodes), edge)) continue;
    const bool hasCaller = edge.caller != GroupId::Empty;
    explanation.add({.function = hasCaller ? edge.caller : edge.callee,
                     .kind = ChangeKind::MoreCalls,
                     .callees = hasCaller ? std::vector{edge.callee} : std::vector<GroupId>(),
                     .isTotal = true,
                     .hasOwnPart = !hasCaller},
                    std::move(nodes));
  }
}

void setAsideBrokenStacks(Explanation& explanation) {
  Ledger& ledger = explanation.ledger;
  const Attribution& attribution = ledger.attribution;
  const CallTree& tree = ledger.result.tree;
  Column<NodeId, BaseAndNew> claimed(tree.parent.size());
  for (const Claim& claim : explanation.claims) {
    for (const NodeId node : claim.nodes) claimed[node] = {.base = tree.base.self[node], .next = tree.self[node]};
  }
  claimed = subtreeSums(tree.parent, std::move(claimed));
  Column<GroupId, double> growth(attribution.presence.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (attribution.function[node] == GroupId::Empty) growth[tree.group[node]] += ledger.growthOf(claimed[node]);
  }
  for (const NodeId root : tree.children()[indexOf(kRoot<NodeId>)]) {
    if (growth[tree.group[root]] > 0 && !ledger.result.origins().isOwn(tree.group[root])) {
      Nodes nodes = ledger.nodesUnder(root);
      std::erase_if(nodes, [&](NodeId node) { return attribution.isOwn[attribution.call[node]] != 0; });
      if (ledger.growthOf(ledger.sumOf(nodes)) < 4 * growth[tree.group[root]]) ledger.claim(nodes);
    }
  }
}

void explainOwnCosts(Explanation& explanation) {
  const Ledger& ledger = explanation.ledger;
  const Column<GroupId, BaseAndNew> costs = ledger.selfsByOwner();
  const GroupFlags hasGrown = grownOwnCosts(ledger, costs);
  for (const GroupId function : costs.ids()) {
    if (hasGrown[function] != 0 && ledger.result.origins().isOwn(function)) addOwnCost(explanation, function);
  }
  explainSubtrees(explanation);
}

void explainLibraryPaths(Explanation& explanation) {
  const Ledger& ledger = explanation.ledger;
  const Attribution& attribution = ledger.attribution;
  Column<CallId, BaseAndNew> selfs = ledger.selfsByCall();
  for (const CallId call : selfs.ids()) selfs[call] = attribution.isOwn[call] == 0 ? selfs[call] : BaseAndNew{};
  const Column<CallId, BaseAndNew> totals = subtreeSums(attribution.parent, std::move(selfs));
  const auto hasGrown = [&](CallId call) { return ledger.hasGrown(totals[call], attribution.owner[call]); };
  // For each call that grew, the values of the innermost ones below it that hold most of that growth.
  Column<CallId, BaseAndNew> core(totals.size());
  Column<CallId, BaseAndNew> below(totals.size());
  for (const CallId call : childrenFirst(attribution.parent)) {
    const bool isHeldBelow = ledger.growthOf(below[call]) >= kExplains * ledger.growthOf(totals[call]);
    core[call] = !isHeldBelow && hasGrown(call) ? totals[call] : below[call];
    below[attribution.parent[call]] += core[call];
  }
  Column<CallId, uint8_t> isExplained(totals.size());
  for (const CallId call : parentsFirst(attribution.parent)) {
    isExplained[call] = isExplained[attribution.parent[call]];
    if (isExplained[call] != 0 || !hasGrown(call)) continue;
    // A frame explains the growth if little else is under it. A thread's or a process's name explains nothing.
    const GroupId function = attribution.owner[call];
    const bool isOnlyAName = ledger.result.origins().of(function) == Origin::Synthetic ||
                             isEntryPoint(ledger.result.grouping.names[function]);
    const double other = ledger.after(totals[call]) - ledger.after(core[call]);
    if (other > ledger.after(totals[call]) / 4 || (isOnlyAName && ledger.growthOf(below[call]) > 0)) continue;
    isExplained[call] = 1;
    Nodes nodes;
    ledger.addNodesUnder(call, nodes);
    explanation.add({.function = function, .isTotal = true}, std::move(nodes));
  }
  // What is left may have grown under so many callers that no single call stands out.
  const Column<GroupId, BaseAndNew> costs = ledger.selfsByOwner();
  for (const GroupId function : idRange<GroupId>(1, costs.size())) {
    if (!ledger.result.origins().isOwn(function) && ledger.hasGrown(costs[function], function))
      explanation.add({.function = function}, nodesOfOwner(ledger, function));
  }
}

} // namespace flamelet
