#include "diff/cause_finder.h"

#include "base/sort.h"
#include "query/function_table.h"

#include <map>

#include <set>

namespace flamelet {
namespace {

class NewFunctionFinder {
public:
  explicit NewFunctionFinder(Explanation* explanation)
      : explanation_(explanation), ledger_(explanation->ledger), attribution_(ledger_.attribution),
        tree_(ledger_.result.tree), byOwner_(ledger_.selfsByOwner()) {}

  void run(bool isOwn) {
    // Each is examined with all that is under it, so more can pass the floor only by being nested very deeply.
    constexpr size_t kMostFunctions = 100;
    const Column<NodeId, uint8_t>& isOutermost = outermostCalls(tree_, attribution_.presence.size());
    std::map<GroupId, Nodes> callsOf;
    for (const NodeId node : parentsFirst(tree_.parent)) {
      const GroupId function = attribution_.oneSided[node];
      if (ledger_.isAdded(function) && attribution_.oneSided[tree_.parent[node]] != function &&
          isOutermost[node] != 0 && ledger_.result.origins().isOwn(function) == isOwn)
        callsOf[function].push_back(node);
    }
    size_t examined = 0;
    for (const auto& [function, calls] : callsOf) {
      double width = 0;
      for (const NodeId call : calls) width += tree_.width[call];
      if (width >= ledger_.noise.floor && ++examined <= kMostFunctions) examine(function, calls);
    }
  }

private:
  // What the callers spend on the kind of work that the new function does, and on functions that have gone. Leaving
  // out the rest of their cost keeps its noise from hiding a small addition.
  struct Context {
    Nodes nodes;
    BaseAndNew wholly; // all that the callers and the functions below the new one cost, wherever they are called
  };
  Context contextOf(std::span<const NodeId> inside, const std::set<CallId>& callers) const {
    std::set<CallId> calls = callers;
    std::set<GroupId> libraryCalls;
    for (const NodeId node : inside) {
      calls.insert(attribution_.call[node]);
      if (callers.contains(attribution_.call[node])) libraryCalls.insert(attribution_.libraryCall[node]);
    }
    Context context;
    std::set<GroupId> owners;
    for (const CallId call : calls) {
      ledger_.addNodesIn(call, context.nodes);
      if (owners.insert(attribution_.owner[call]).second) context.wholly += byOwner_[attribution_.owner[call]];
    }
    std::erase_if(context.nodes, [&](NodeId node) {
      const CallId call = attribution_.call[node];
      return attribution_.isOwn[call] != 0 && callers.contains(call) &&
             !ledger_.isRemoved(attribution_.oneSided[node]) && !libraryCalls.contains(attribution_.libraryCall[node]);
    });
    return context;
  }

  void examine(GroupId function, std::span<const NodeId> calls) {
    Nodes inside;
    std::set<CallId> callers;
    for (const NodeId call : calls) {
      std::ranges::copy(ledger_.nodesUnder(call), std::back_inserter(inside));
      callers.insert(attribution_.call[call]);
    }
    sortStably(inside);
    inside.erase(std::ranges::unique(inside).begin(), inside.end());
    const BaseAndNew total = ledger_.sumOf(inside);
    if (!ledger_.hasGrown(total, function)) return;
    Context context = contextOf(inside, callers);
    const BaseAndNew net = ledger_.sumOf(context.nodes);
    const double size = ledger_.growthOf(total);
    const double growth = std::min(ledger_.growthOf(net), ledger_.growthOf(context.wholly));
    const bool isAllNew = ledger_.growthOf(net) >= 0.8 * size;
    double inCallers = 0;
    for (const NodeId node : context.nodes)
      inCallers += callers.contains(attribution_.call[node]) ? ledger_.growthOf(ledger_.selfOf(node)) : 0;
    // If it has taken over old calls and those have grown, the later steps find out why.
    const bool wrapsTheCause = !isAllNew && inCallers < ledger_.growthOf(net) / 2;
    if (growth < size / 2 || wrapsTheCause) {
      // The work has not simply come from a caller that has lost much more.
      const NodeId widest = std::ranges::max(calls, {}, [&](NodeId call) { return tree_.width[call]; });
      Move move{.from = -ledger_.growthOf(net) < size / 2 ? ledger_.ownerOf(widest) : GroupId::Empty,
                .to = function,
                .value = ledger_.hasGrown(net, function) ? size - growth : size};
      if (const GroupId wrapped = wrappedFunction(inside, callers); wrapped != GroupId::Empty) {
        move.kind = MoveKind::Wrapped;
        move.from = wrapped;
      }
      if (ledger_.result.origins().isOwn(function) && move.from != GroupId::Empty) explanation_->moves.push_back(move);
      return;
    }
    if (!ledger_.hasGrown(net, function) && !(isAllNew && ledger_.seemsToHaveGrown(net, function))) return;
    explanation_->add({.function = function, .kind = ChangeKind::NewCode, .isTotal = true},
                      isAllNew ? std::move(inside) : std::move(context.nodes));
  }

  // The largest of the old functions that a new one calls, if those are most of it.
  GroupId wrappedFunction(std::span<const NodeId> inside, const std::set<CallId>& callers) const {
    std::map<CallId, GroupId> outermostOf;
    std::map<GroupId, double> values;
    double sum = 0;
    for (const NodeId node : inside) {
      std::vector<CallId> path = {attribution_.call[node]};
      if (callers.contains(path.back()) || attribution_.isOwn[path.back()] == 0) continue;
      for (CallId above = attribution_.parent[path.back()];
           !outermostOf.contains(path.back()) && above != kRoot<CallId> && !callers.contains(above);
           above = attribution_.parent[above])
        path.push_back(above);
      const GroupId outermost = outermostOf.try_emplace(path.back(), attribution_.owner[path.back()]).first->second;
      for (const CallId call : path) outermostOf[call] = outermost;
      values[outermost] += ledger_.after(ledger_.selfOf(node));
      sum += ledger_.after(ledger_.selfOf(node));
    }
    if (values.empty() || sum <= ledger_.after(ledger_.sumOf(inside)) / 2) return GroupId::Empty;
    return std::ranges::max_element(values, {}, [](const auto& entry) { return entry.second; })->first;
  }

  Explanation* explanation_;
  const Ledger& ledger_;
  const Attribution& attribution_;
  const CallTree& tree_;
  Column<GroupId, BaseAndNew> byOwner_;
};

} // namespace

void explainNewFunctions(Explanation& explanation, bool isOwn) { NewFunctionFinder(&explanation).run(isOwn); }

} // namespace flamelet
