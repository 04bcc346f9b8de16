#include "diff/renames.h"

#include "base/sort.h"
#include "query/function_table.h"

#include <map>
#include <numbers>

namespace flamelet {
namespace {

struct OneSidedFunction {
  GroupId function{};
  BaseAndNew total;
  double size = 0;  // in the new side's scale
  GroupId caller{}; // the nearest own function above its widest call that both sides have
  double widest = 0;
  std::map<GroupId, double>
      parts; // by callee. Its self value is under the empty group, and one-sided callees under kNone
};

double overlapOf(const OneSidedFunction& one, const OneSidedFunction& other) {
  double sum = 0;
  for (const auto& [callee, value] : one.parts) {
    if (const auto same = other.parts.find(callee); same != other.parts.end())
      sum += std::min(value / one.size, same->second / other.size);
  }
  return sum;
}

// The largest own functions that only one side has, and not by chance.
std::vector<OneSidedFunction> oneSidedFunctions(const QueryResult& result, const Attribution& attribution,
                                                const NoiseModel& noise) {
  constexpr size_t kMostFunctions = 400;
  const CallTree& tree = result.tree;
  const Column<NodeId, uint8_t>& isOutermost = outermostCalls(tree, attribution.presence.size());
  const auto isOwnWith = [&](NodeId node, bool isOnBothSides) {
    return result.origins().isOwn(tree.group[node]) &&
           (attribution.presence[attribution.function[node]] == Presence::Both) == isOnBothSides;
  };
  const auto sizeOf = [&](NodeId node) { return tree.total[node] + (noise.scale * tree.base.total[node]); };
  // Nearly all are too small to matter, and had no sample on one side by chance.
  Column<GroupId, double> widths(attribution.presence.size());
  for (const NodeId node : parentsFirst(tree.parent)) widths[tree.group[node]] += tree.width[node];
  Column<NodeId, GroupId> callers(tree.parent.size());
  std::map<GroupId, OneSidedFunction> byGroup;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const GroupId function = attribution.function[node];
    callers[node] = isOwnWith(node, true) ? function : callers[tree.parent[node]];
    if (widths[function] < noise.floor / 2 || !isOwnWith(node, false) || isOutermost[node] == 0 ||
        tree.group[node] != function || sizeOf(node) <= 0)
      continue;
    OneSidedFunction& entry = byGroup[function];
    entry.function = function;
    entry.total += {.base = tree.base.total[node], .next = tree.total[node]};
    entry.size += sizeOf(node);
    if (sizeOf(node) > entry.widest) std::tie(entry.caller, entry.widest) = std::pair(callers[node], sizeOf(node));
    entry.parts[GroupId::Empty] += tree.self[node] + (noise.scale * tree.base.self[node]);
    for (const NodeId child : tree.children()[indexOf(node)])
      entry.parts[isOwnWith(child, false) ? kNone<GroupId> : tree.group[child]] += sizeOf(child);
  }
  std::vector<OneSidedFunction> found;
  for (OneSidedFunction& entry : byGroup | std::views::values) {
    if (noise.judge(entry.total, entry.function) != Verdict::Noise) found.push_back(std::move(entry));
  }
  sortStably(found, std::greater{}, &OneSidedFunction::size);
  found.resize(std::min(found.size(), kMostFunctions));
  return found;
}

} // namespace

std::vector<Move> findRenames(const QueryResult& result, const Attribution& attribution, const NoiseModel& noise) {
  const std::vector<OneSidedFunction> functions = oneSidedFunctions(result, attribution, noise);
  std::vector<std::pair<double, Move>> candidates;
  for (const OneSidedFunction& from : functions) {
    for (const OneSidedFunction& to : functions) {
      if (attribution.presence[from.function] != Presence::Base || attribution.presence[to.function] != Presence::New)
        continue;

      const double overlap = overlapOf(from, to);
      // Under another caller, only its callees show that it is the same.
      if (from.caller != to.caller && overlap - (from.parts.at(GroupId::Empty) / from.size) < 0.5) continue;
      // A function that divides as the other did may have become much slower or faster too.
      const double distance = std::abs(std::log(to.size / from.size));
      if (distance > (overlap >= 0.5 ? std::log(5) : std::numbers::ln2)) continue;
      candidates.emplace_back(overlap - distance, Move{.kind = MoveKind::Renamed,
                                                       .from = from.function,
                                                       .to = to.function,
                                                       .value = std::min(from.size, to.size)});
    }
  }
  sortStably(candidates, std::greater{}, [](const auto& candidate) { return candidate.first; });
  GroupFlags isPaired(attribution.presence.size());
  std::vector<Move> renames;
  for (const Move& move : candidates | std::views::values) {
    if (isPaired[move.from] != 0 || isPaired[move.to] != 0) continue;
    isPaired[move.from] = isPaired[move.to] = 1;
    renames.push_back(move);
  }
  return renames;
}

} // namespace flamelet
