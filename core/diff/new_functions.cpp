#include "diff/cause_finder.h"

#include "base/sort.h"

#include <map>
#include <numbers>
#include <set>

namespace flamelet {
namespace {

class NewFunctionFinder {
public:
  explicit NewFunctionFinder(Explanation* explanation)
      : explanation_(explanation), ledger_(explanation->ledger), attribution_(ledger_.attribution),
        tree_(ledger_.result.tree), byOwner_(ledger_.selfsByOwner()), oneSided_(tree_.parent.size(), kRoot<NodeId>) {}

  void run(bool isOwn) {
    std::map<GroupId, Nodes> callsOf;

    for (const NodeId node : parentsFirst(tree_.parent)) {
      const NodeId parent = tree_.parent[node];
      const GroupId function = attribution_.function[node];
      if (attribution_.call[node] == attribution_.call[parent]) oneSided_[node] = oneSided_[parent];
      if (oneSided_[node] == kRoot<NodeId> && (ledger_.isAdded(function) || ledger_.isRemoved(function)))
        oneSided_[node] = node;
      if (oneSided_[node] == node && ledger_.isAdded(function) && tree_.width[node] > 0 &&
          ledger_.result.origins().isOwn(function) == isOwn)
        callsOf[function].push_back(node);
    }
    for (const auto& [function, calls] : callsOf) {
      double width = 0;
      for (const NodeId call : calls) width += tree_.width[call];
      if (width >= ledger_.noise.floor) examine(function, calls);
    }
  }

private:
  GroupId removedAt(NodeId node) const {
    const GroupId function = attribution_.function[oneSided_[node]];
    return ledger_.isRemoved(function) ? function : GroupId::Empty;
  }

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
      return attribution_.isOwn[call] != 0 && callers.contains(call) && removedAt(node) == GroupId::Empty &&
             !libraryCalls.contains(attribution_.libraryCall[node]);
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
    const double size = ledger_.after(total);
    const NodeId widest = std::ranges::max(calls, {}, [&](NodeId call) { return tree_.width[call]; });
    const GroupId caller = ledger_.ownerOf(widest);
    if (std::min(ledger_.growthOf(net), ledger_.growthOf(context.wholly)) < size / 2) {
      if (ledger_.result.origins().isOwn(function))
        addMove(function, -ledger_.growthOf(net) < size / 2 ? caller : GroupId::Empty, inside, callers);
      return;
    }
    const bool isAllNew = ledger_.growthOf(net) >= 0.8 * size;
    if (!ledger_.hasGrown(net, function) && !(isAllNew && ledger_.seemsToHaveGrown(net, function))) return;
    explanation_->add({.function = function, .kind = ChangeKind::NewCode, .isTotal = true},
                      isAllNew ? std::move(inside) : std::move(context.nodes));
  }

  // `caller` is empty if its cost changed too much for the work to have simply come from it.
  void addMove(GroupId function, GroupId caller, std::span<const NodeId> inside, const std::set<CallId>& callers) {
    const double size = ledger_.after(ledger_.sumOf(inside));
    std::map<GroupId, double> removed;
    std::map<GroupId, double> wrapped;
    double allWrapped = 0;
    for (const CallId call : callers) {
      for (const NodeId node : attribution_.nodesOfCall[indexOf(call)]) {
        if (oneSided_[node] == node && removedAt(node) != GroupId::Empty) removed[removedAt(node)] += tree_.width[node];
      }
    }
    for (const NodeId node : inside) {
      CallId call = attribution_.call[node];
      if (callers.contains(call) || attribution_.isOwn[call] == 0) continue;
      while (attribution_.parent[call] != kRoot<CallId> && !callers.contains(attribution_.parent[call]))
        call = attribution_.parent[call];
      wrapped[attribution_.owner[call]] += ledger_.after(ledger_.selfOf(node));
      allWrapped += ledger_.after(ledger_.selfOf(node));
    }
    Move move{.kind = MoveKind::Moved, .from = caller, .to = function, .value = size};
    const auto misfit = [&](const auto& entry) { return std::abs(std::log(entry.second / size)); };
    std::erase_if(removed, [&](const auto& entry) {
      return misfit(entry) > std::numbers::ln2 || std::ranges::contains(explanation_->moves, entry.first, &Move::from);
    });
    if (!removed.empty()) {
      move.kind = MoveKind::Renamed;
      move.from = std::ranges::min_element(removed, {}, misfit)->first;
    } else if (allWrapped > size / 2) {
      move.kind = MoveKind::Wrapped;
      move.from = std::ranges::max_element(wrapped, {}, [](const auto& entry) { return entry.second; })->first;
    }
    if (move.from != GroupId::Empty) explanation_->moves.push_back(move);
  }

  Explanation* explanation_;
  const Ledger& ledger_;
  const Attribution& attribution_;
  const CallTree& tree_;
  Column<GroupId, BaseAndNew> byOwner_;
  Column<NodeId, NodeId> oneSided_; // the outermost one-sided function above a node within its call, or the root
};

} // namespace

void explainNewFunctions(Explanation& explanation, bool isOwn) { NewFunctionFinder(&explanation).run(isOwn); }

} // namespace flamelet
