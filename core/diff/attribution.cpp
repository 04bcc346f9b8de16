#include "diff/attribution.h"

#include "base/prefix_tree.h"
#include "diff/holders.h"
#include "diff/renames.h"
#include "symbols/names.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

class ClosureCharger {
public:
  ClosureCharger(const QueryResult* result, Attribution* attribution)
      : result_(result), attribution_(attribution), holders_(holdersOf(*result)),
        owners_(ownersOf(result->tree, result->origins())) {}

  void run() {
    const CallTree& tree = result_->tree;
    attribution_->function.resize(tree.parent.size());
    attribution_->libraryCall.resize(tree.parent.size());
    for (const NodeId node : parentsFirst(tree.parent)) {
      if (owners_[node] == node) {
        attribution_->function[node] = functionAt(node);
      } else {
        const GroupId outer = attribution_->libraryCall[tree.parent[node]];
        attribution_->libraryCall[node] = outer == GroupId::Empty ? tree.group[node] : outer;
        if (owners_[node] == kRoot<NodeId>) attribution_->function[node] = tree.group[node];
      }
    }
  }

private:
  NodeId ownCallerOf(NodeId node) const { return owners_[result_->tree.parent[node]]; }

  // A closure may be passed down through a few functions before it is called.
  bool isCalledUnder(NodeId node, GroupId function) const {
    constexpr int kMostLevels = 16;
    for (int level = 0; level < kMostLevels && node != kRoot<NodeId>; ++level) {
      node = ownCallerOf(node);
      if (attribution_->function[node] == function) return true;
    }
    return false;
  }

  GroupId functionAt(NodeId node) {
    const GroupId group = result_->tree.group[node];
    const auto [kind, holder] = holders_[group];
    const NodeId caller = ownCallerOf(node);
    if (kind == Holder::Kind::None) return group;
    if (kind == Holder::Kind::Named) {
      if (holder != kNone<GroupId>) return holder;
      return caller == kRoot<NodeId> ? absentHolderOf(group) : attribution_->function[caller];
    }
    if (isCalledUnder(node, holder)) return holder;
    // Only running lines are known of other scripts, so the function before a closure may have been missed.
    const std::string_view file = fileOf(*result_->profile, result_->grouping, group);
    const bool isCallers = !isJavaScriptFile(file) && caller != kRoot<NodeId> &&
                           file == fileOf(*result_->profile, result_->grouping, result_->tree.group[caller]);
    return isCallers ? attribution_->function[caller] : group;
  }

  // The first closure of such a holder stands for it.
  GroupId absentHolderOf(GroupId closure) {
    auto& known = attribution_->absentHolders;
    const std::string name = holderOf(result_->grouping.names[closure]);
    const size_t index = indexOf(absentNames_.intern(name)) - 1;
    if (index == known.size()) known.emplace_back(closure, name);
    return known[index].first;
  }

  const QueryResult* result_;
  Attribution* attribution_;
  Column<GroupId, Holder> holders_;
  Column<NodeId, NodeId> owners_;
  StringPool absentNames_;
};

// An operation is present if it has a span, even one with no critical time or no error.
Column<GroupId, Presence> presenceOf(const QueryResult& result, const Column<NodeId, GroupId>& functions) {
  const CallTree& tree = result.tree;
  Column<NodeId, unsigned> sides(tree.parent.size());
  for (const SampleId sample : result.isChosen.ids()) {
    const StackId stack = result.stacks.ofSample[sample];
    if (stack == kNone<StackId> || !result.base) continue;
    const bool isOfSpans = result.profile->isOfSpans();
    const bool isInBase = isOfSpans ? result.isInBase[sample] != 0 : result.base->values[sample] != 0;
    const bool isNew = isOfSpans ? result.isChosen[sample] != 0 : result.metric.values[sample] != 0;
    sides[tree.nodeOfStack[stack]] |= (isInBase ? 1U : 0U) | (isNew ? 2U : 0U);
  }
  Column<GroupId, Presence> presence(result.grouping.names.size());
  for (const NodeId node : childrenFirst(tree.parent)) {
    sides[tree.parent[node]] |= sides[node];
    Presence& known = presence[functions[node]];
    known = static_cast<Presence>(static_cast<unsigned>(known) | sides[node]);
  }
  presence[GroupId::Empty] = Presence::Both;
  return presence;
}

} // namespace

Attribution::Attribution(const QueryResult& result, const NoiseModel& noise)
    : isOwn(1, 0), call(result.tree.parent.size()), oneSided(call.size()) {
  const CallTree& tree = result.tree;
  ClosureCharger(&result, this).run();
  presence = presenceOf(result, function);
  renames = findRenames(result, *this, noise);
  Column<GroupId, GroupId> newNames(presence.size());
  for (const Move& rename : renames) {
    newNames[rename.from] = rename.to;
    presence[rename.to] = Presence::Both;
  }
  for (GroupId& group : function) group = newNames[group] == GroupId::Empty ? group : newNames[group];

  PrefixTree<CallId, GroupId> calls;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const CallId above = call[tree.parent[node]];
    const bool isOwnFrame = result.origins().isOwn(tree.group[node]);
    // The library work under an own function that was merged away may be on a path with no own code.
    const GroupId group = isOwnFrame ? function[node] : tree.group[node];
    const bool isOwner = isOwnFrame ? presence[group] == Presence::Both
                                    : isOwn[above] == 0 && presence[group] != Presence::Neither &&
                                          (presence[group] == Presence::Both || function[node] == GroupId::Empty);
    call[node] = above;
    if (!isOwner || calls.keys()[above] == group) {
      const GroupId outer = oneSided[tree.parent[node]];
      const bool isOutermost = outer == GroupId::Empty || (isOwnFrame && !result.origins().isOwn(outer));
      oneSided[node] = isOutermost && presence[function[node]] != Presence::Both ? function[node] : outer;
      continue;
    }
    call[node] = calls.child(isOwnFrame && isOwn[above] == 0 ? kRoot<CallId> : above, group);
    isOwn.resize(calls.size(), isOwnFrame ? 1 : 0);
  }
  std::move(calls).moveInto(parent, owner);
  children = {parent.size(), parentsFirst(parent), [&](CallId one) { return indexOf(parent[one]); }};
  nodesOfCall = {parent.size(), tree.parent.ids(), [&](NodeId node) { return indexOf(call[node]); }};
}

} // namespace flamelet
