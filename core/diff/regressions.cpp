#include "diff/regressions.h"

#include "base/glob_table.h"
#include "base/sort.h"
#include "diff/cause_finder.h"
#include "diff/moved_work.h"
#include "query/function_table.h"

#include <map>

namespace flamelet {
namespace {

// An improvement is named from this share of the base.
constexpr double kLargeImprovement = 0.05;

// For each node, what its library frames do: the outermost of garbage collection, scheduling and idleness if there is
// one, or else allocation.
Column<NodeId, Activity> overheadsOf(const QueryResult& result) {
  const CallTree& tree = result.tree;
  Column<GroupId, std::optional<Activity>> known(result.grouping.names.size());
  Column<NodeId, Activity> activities(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    const GroupId group = tree.group[node];
    if (tree.width[node] == 0 || result.origins().isOwn(group)) continue;
    if (!known[group]) known[group] = result.activityOf(group);
    const Activity above = activities[tree.parent[node]];
    const Activity own = known[group].value_or(Activity::None);
    const bool isOverhead = own == Activity::Gc || own == Activity::Scheduler || own == Activity::Idle;
    const bool isOverridden = above == Activity::None || above == Activity::Allocation;
    activities[node] = isOverridden && (isOverhead || own == Activity::Allocation) ? own : above;
  }
  return activities;
}

// Counts the values that the search tests, for the multiple-comparison correction. They are far fewer than the graph's,
// most of which are library frames. Only growth is an alarm, so each counts half.
size_t countSearchTests(const Ledger& ledger) {
  const auto couldPass = [&](const BaseAndNew& value) { return ledger.noise.couldPassFloor(value); };
  const auto count = std::ranges::count_if(subtreeSums(ledger.attribution.parent, ledger.selfsByCall()), couldPass) +
                     std::ranges::count_if(ledger.selfsByOwner(), couldPass) +
                     std::ranges::count_if(ledger.partsOfOwnCosts() | std::views::values, couldPass);
  return std::max<size_t>(count / 2, 1);
}

class CauseSearch {
public:
  // `level` is the model that the search uses, and `noise` the one that its results are stated in.
  CauseSearch(const QueryResult* result, const Attribution* attribution, const Column<NodeId, double>* baseSelfs,
              const Column<NodeId, Activity>* overheads, const NoiseModel* noise, const NoiseModel* level, Trend trend)
      : result_(*result), overheads_(*overheads), shown_(result, attribution, baseSelfs, noise, trend),
        explanation_{.ledger = Ledger(result, attribution, baseSelfs, level, trend)} {}

  std::vector<Cause> run() {
    Ledger& ledger = explanation_.ledger;
    Nodes effects;
    for (const NodeId node : overheads_.ids()) {
      if (overheads_[node] == Activity::Gc || overheads_[node] == Activity::Scheduler) effects.push_back(node);
      if (overheads_[node] == Activity::Idle) ledger.claim({&node, 1});
    }
    ledger.claim(effects);
    explainNewFunctions(explanation_, /*isOwn=*/true);
    explainMoreCalls(explanation_);
    explainOwnCosts(explanation_);
    setAsideBrokenStacks(explanation_);
    explainNewFunctions(explanation_, /*isOwn=*/false);
    explainLibraryPaths(explanation_);
    if (ledger.noise.scale == shown_.noise.scale || !explainUniformChange(effects)) explainEffects(effects);
    std::vector<Cause> causes;
    causes.reserve(explanation_.claims.size());
    for (Claim& claim : explanation_.claims) causes.push_back(described(std::move(claim.cause), claim.nodes));
    sortStably(causes, std::greater{}, [](const Cause& cause) { return std::abs(cause.growth + cause.effect); });
    return causes;
  }

  std::vector<Move>& moves() { return explanation_.moves; }

private:
  double growthIn(std::span<const NodeId> nodes, Activity activity) const {
    double sum = 0;
    for (const NodeId node : nodes) sum += overheads_[node] == activity ? shown_.growthOf(shown_.selfOf(node)) : 0;
    return sum;
  }

  // Collection that ran inside a row's calls is no evidence for the row, but belongs in its figure. Returns the rest.
  Nodes returnToClaims(Nodes effects) {
    const Attribution& attribution = shown_.attribution;
    const auto placeOf = [&](NodeId node) { return pairOf(attribution.call[node], attribution.oneSided[node]); };
    Interner<uint32_t, uint64_t> places;
    std::vector<Claim*> claimOfPlace;
    for (Claim& claim : explanation_.claims) {
      for (const NodeId node : claim.nodes) {
        if (places.intern(placeOf(node)) == claimOfPlace.size()) claimOfPlace.push_back(&claim);
      }
    }
    std::erase_if(effects, [&](NodeId node) {
      const uint32_t place = places.find(placeOf(node));
      if (place == kNone<uint32_t>) return false;
      claimOfPlace[place]->cause.value += shown_.selfOf(node);
      claimOfPlace[place]->nodes.push_back(node);
      return true;
    });
    return effects;
  }

  // Garbage collection and scheduling follow from what the program does, so they get a row only if nothing else grew.
  void explainEffects(const Nodes& effects) {
    const BaseAndNew value = shown_.sumOf(effects);
    if (effects.empty()) return;
    const NodeId largest =
        std::ranges::max(effects, {}, [&](NodeId node) { return shown_.growthOf(shown_.selfOf(node)); });
    NodeId top = largest;
    while (overheads_[result_.tree.parent[top]] == overheads_[largest]) top = result_.tree.parent[top];
    const GroupId function = result_.tree.group[top];
    std::vector<Claim>& claims = explanation_.claims;
    if (claims.empty() && shown_.hasGrown(value, function))
      return claims.push_back(
          {{.function = function, .kind = ChangeKind::Overhead, .isTotal = true, .value = value}, effects});
    const BaseAndNew elsewhere = shown_.sumOf(returnToClaims(effects));
    if (claims.empty() || !shown_.seemsToHaveGrown(value, function) || shown_.growthOf(elsewhere) <= 0) return;
    // V8 shows no frames for allocation, so the largest row is then the best guess.
    std::ranges::max_element(claims, {}, [&](const Claim& claim) {
      return std::pair(std::max(growthIn(claim.nodes, Activity::Allocation), 0.0), shown_.growthOf(claim.cause.value));
    })->cause.effect = shown_.noise.growthOf(elsewhere);
  }

  bool explainUniformChange(const Nodes& effects) {
    Nodes rest = explanation_.ledger.nodesUnder(kRoot<NodeId>);
    std::ranges::copy(effects, std::back_inserter(rest));
    const BaseAndNew value = shown_.sumOf(rest);
    if (!shown_.hasGrown(value, GroupId::Empty)) return false;
    explanation_.claims.push_back({.cause = {.kind = ChangeKind::Uniform, .isTotal = true, .value = value}});
    return true;
  }

  // The path goes through the function's call that grew most, and on to the largest growth in self.
  void addPath(Cause& cause, std::span<const NodeId> nodes) const {
    const CallTree& tree = result_.tree;
    Column<NodeId, double> selfs(tree.parent.size());
    for (const NodeId node : nodes) selfs[node] = shown_.growthOf(shown_.selfOf(node));
    const Column<NodeId, double> totals = subtreeSums(tree.parent, selfs);
    const auto isCall = [&](NodeId node) {
      return tree.group[node] == cause.function || shown_.attribution.function[node] == cause.function;
    };
    const NodeId call =
        std::ranges::max(tree.parent.ids(), {}, [&](NodeId node) { return std::pair(isCall(node), totals[node]); });
    const Nodes below = shown_.nodesUnder(call);
    cause.path = groupsDownTo(
        tree, below.empty() ? call : std::ranges::max(below, {}, [&](NodeId node) { return selfs[node]; }));
    cause.depth = groupsDownTo(tree, call).size();
  }

  void addLibraryWork(Cause& cause, std::span<const NodeId> nodes) const {
    constexpr size_t kMostCalls = 3;
    std::map<GroupId, BaseAndNew> values;
    for (const NodeId node : nodes) values[shown_.attribution.libraryCall[node]] += shown_.selfOf(node);
    for (const auto& [function, value] : values) {
      if (function != GroupId::Empty && shown_.growthOf(value) >= std::abs(cause.growth) / 10 &&
          result_.activityOf(function) != Activity::Trampoline)
        cause.libraryWork.push_back({.function = function, .growth = shown_.noise.growthOf(value)});
    }
    sortStably(cause.libraryWork, std::greater{}, [](const Contribution& one) { return std::abs(one.growth); });
    cause.libraryWork.resize(std::min(cause.libraryWork.size(), kMostCalls));
  }

  // Lines move between builds, so they cannot be compared. Instead each of the larger side's samples counts by how much
  // its library call grew, at the innermost of the function's frames.
  void addPlace(Cause& cause, std::span<const NodeId> nodes) const {
    const StackTree& stacks = result_.stacks;
    const Attribution& attribution = shown_.attribution;
    std::map<GroupId, BaseAndNew> byCall;
    for (const NodeId node : nodes) byCall[attribution.libraryCall[node]] += shown_.selfOf(node);
    Column<NodeId, double> weights(result_.tree.parent.size());
    for (const NodeId node : nodes) {
      const BaseAndNew& value = byCall[attribution.libraryCall[node]];
      weights[node] = shown_.after(value) > 0 ? std::max(shown_.growthOf(value), 0.0) / shown_.after(value) : 0;
    }
    Column<StackId, FrameId> innermost(stacks.parent.size(), kNone<FrameId>);
    for (const StackId stack : parentsFirst(stacks.parent)) {
      const bool isCall = attribution.function[result_.tree.nodeOfStack[stack]] == cause.function;
      innermost[stack] = isCall ? stacks.frame[stack] : innermost[stacks.parent[stack]];
    }
    const SampleValues& values = cause.growth > 0 || !result_.base ? result_.metric.values : result_.base->values;
    std::map<FrameId, double> byFrame;
    for (const SampleId sample : values.ids()) {
      const StackId stack = stacks.ofSample[sample];
      if (values[sample] != 0 && stack != kNone<StackId> && innermost[stack] != kNone<FrameId>)
        byFrame[innermost[stack]] += values[sample] * weights[result_.tree.nodeOfStack[stack]];
    }
    cause.place = heaviestLine(*result_.profile, byFrame).source;
  }

  Cause described(Cause cause, std::span<const NodeId> nodes) const {
    const NoiseModel& noise = shown_.noise;
    const auto& holders = shown_.attribution.absentHolders;
    const auto holder = std::ranges::find(holders, cause.function, [](const auto& entry) { return entry.first; });
    cause.name = holder != holders.end() ? holder->second : result_.grouping.names[cause.function];
    cause.growth = noise.growthOf(cause.value);
    const GroupId judged = cause.hasOwnPart ? cause.function : cause.callees.front();
    cause.margin = noise.marginOf(cause.value, judged);
    cause.verdict = cause.growth > 0 ? Verdict::More : Verdict::Less;
    if (!cause.margin) cause.verdict = Verdict::Unknown;
    if (cause.kind == ChangeKind::Uniform) {
      cause.name = "all";
      return cause;
    }
    addPath(cause, nodes);
    if (result_.profile->isOfSpans()) return cause;
    if (result_.origins().isOwn(cause.function)) addLibraryWork(cause, nodes);
    if (result_.grouping.by < GroupBy::File) addPlace(cause, nodes);
    const double allocating =
        growthIn(nodes, Activity::Allocation) + growthIn(nodes, Activity::Gc) + std::abs(cause.effect);
    const bool isOfMemory = matchesAny(result_.metric.name, "alloc*|inuse*|*_objects|*space");
    if (cause.kind == ChangeKind::Slower && (isOfMemory || allocating >= 0.4 * std::abs(cause.growth + cause.effect)))
      cause.kind = ChangeKind::Allocation;
    return cause;
  }

  const QueryResult& result_;
  const Column<NodeId, Activity>& overheads_;
  Ledger shown_; // nothing is claimed in this one
  Explanation explanation_;
};

} // namespace

Causes findCauses(const QueryResult& result, NoiseModel noise, NoiseModel unchanged) {
  const Attribution attribution(result, unchanged);
  Column<NodeId, double> baseSelfs = result.tree.base.self;
  noise.tests = unchanged.tests = countSearchTests(Ledger(&result, &attribution, &baseSelfs, &noise, Trend::Growth));
  std::vector<Move> moves = settleMovedWork(result, attribution, unchanged, baseSelfs);
  const Column<NodeId, Activity> overheads = overheadsOf(result);
  const bool isSlower = unchanged.scale > noise.scale;
  CauseSearch growth(&result, &attribution, &baseSelfs, &overheads, &noise, isSlower ? &unchanged : &noise,
                     Trend::Growth);
  CauseSearch shrinkage(&result, &attribution, &baseSelfs, &overheads, &noise, isSlower ? &noise : &unchanged,
                        Trend::Shrinkage);
  Causes causes{.regressions = growth.run(), .improvements = shrinkage.run(), .moves = std::move(moves)};
  std::ranges::copy(attribution.renames, std::back_inserter(causes.moves));
  std::ranges::copy(growth.moves(), std::back_inserter(causes.moves));

  causes.criticalDeviation = noise.criticalDeviation();
  const double least = kLargeImprovement * noise.scale * std::abs(result.tree.base.total[kRoot<NodeId>]);
  std::erase_if(causes.improvements, [&](const Cause& cause) { return -(cause.growth + cause.effect) < least; });
  // Seen from the other side, only a function that was merged into its caller is news.
  for (const Move& move : shrinkage.moves()) {
    if (move.kind == MoveKind::Moved) causes.moves.push_back({.from = move.to, .to = move.from, .value = move.value});
  }
  sortStably(causes.moves, std::greater{}, &Move::value);
  return causes;
}

} // namespace flamelet
