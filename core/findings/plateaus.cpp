#include "findings/examination.h"

#include "text/quantities.h"

#include <array>
#include <map>

namespace flamelet {
namespace {

// A known kind of overhead, with its usual fix. core/symbols/activities.cpp lists its functions.
struct Plateau {
  Activity activity;
  std::string_view kind;
  std::string_view title;
  std::string_view fix;
  double leastShare; // below this it is an ordinary part of any program
};

constexpr std::array kPlateaus = {
    Plateau{Activity::Lock, "lock", "Lock contention", "Hold the lock for less time, split it, or share less.", 0.08},
    Plateau{Activity::Gc, "gc", "Garbage collection",
            "An allocation profile shows which code makes the garbage. A larger heap makes collections rarer.", 0.1},
    Plateau{Activity::Allocation, "allocation", "Allocation",
            "Reuse buffers, reserve capacity up front, or move allocation out of the loop.", 0.1},
    Plateau{Activity::Copying, "copying", "Copying", "Pass references or slices, and size buffers once.", 0.1},
    Plateau{Activity::Idle, "idle", "Idle",
            "Drop these stacks to see the work. If the program is slow all the same, it is waiting: record it off the "
            "CPU, or trace it.",
            0.3},
    Plateau{Activity::Io, "io", "I/O", "If the calls are many and small, buffer or batch them.", 0.15},
};

// A sample belongs to the outermost frame that is one of these, so a futex under a poll is idleness and not a lock. An
// interrupt is not the work of what it interrupted, and nor is collecting that of the allocation that set it off.
Activity plateauAt(const Examination& examination, NodeId node, Activity above) {
  Activity own = examination.activityOf(examination.tree.group[node]);
  if (own == Activity::Waiting && examination.words.subject != MetricSubject::Cpu) own = Activity::Idle;
  if (own == Activity::Interrupt || (own == Activity::Gc && above == Activity::Allocation)) return own;
  if (examination.result.origins().isOwn(examination.tree.group[node]) && above != Activity::Interrupt)
    return Activity::None;
  return above == Activity::None && std::ranges::contains(kPlateaus, own, &Plateau::activity) ? own : above;
}

struct PlateauTally {
  double sum = 0;
  NodeId widest = kRoot<NodeId>;
  std::map<GroupId, double> byOwner;
};

std::string ownerNote(const Examination& examination, const PlateauTally& tally) {
  const auto [owner, value] = *std::ranges::max_element(
      tally.byOwner, {}, [](const auto& entry) { return entry.first == GroupId::Empty ? 0 : entry.second; });
  if (owner == GroupId::Empty || value < tally.sum / 10) return "";
  const bool isSure = examination.result.origins().isSurelyOwn(owner);
  return concat(isSure ? " In your code, " : " Outside the runtime, ", examination.shortNameOf(owner), " causes ",
                value == tally.sum ? "all" : percentText(value / tally.sum), " of it.");
}

} // namespace

void addPlateaus(const Examination& examination, std::vector<Finding>& findings) {
  if (!examination.words.isAboutTime()) return;
  const CallTree& tree = examination.tree;
  std::map<Activity, PlateauTally> tallies;
  Column<NodeId, Activity> plateauOf(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    const Activity above = plateauOf[tree.parent[node]];
    plateauOf[node] = plateauAt(examination, node, above);
    if (plateauOf[node] == Activity::None) continue;
    PlateauTally& tally = tallies[plateauOf[node]];
    tally.sum += tree.self[node];
    tally.byOwner[tree.group[examination.owners[node]]] += tree.self[node];
    if (plateauOf[node] != above && (tally.widest == kRoot<NodeId> || tree.total[node] > tree.total[tally.widest]))
      tally.widest = node;
  }
  for (const Plateau& plateau : kPlateaus) {
    const PlateauTally& tally = tallies[plateau.activity];
    const double share = tally.sum / examination.whole;
    const bool isIdle = plateau.activity == Activity::Idle;
    if (share < plateau.leastShare || !examination.isSolid(tally.sum) || (isIdle && examination.isWaiting())) continue;
    // Collection starts in whichever function allocates next, so the caller says little.
    const bool namesOwner = !isIdle && plateau.activity != Activity::Gc;
    const GroupId widest = tree.group[tally.widest];
    findings.push_back(examination.at(
        tally.widest,
        {.kind = std::string(plateau.kind),
         .title = concat(plateau.title, ": ", examination.portionText(tally.sum)),
         .detail = examination.originOf(widest) == Origin::Synthetic
                       ? ""
                       : concat("The largest part is under ", examination.briefOf(widest), '.',
                                namesOwner ? ownerNote(examination, tally) : ""),
         .advice = std::string(examination.isWaiting() && plateau.activity == Activity::Io ? "" : plateau.fix),
         .share = share}));
  }
}

} // namespace flamelet
