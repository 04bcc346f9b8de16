// Costs that the shape of a flame graph hides.
#include "findings/examination.h"

#include "base/glob_table.h"
#include "base/sort.h"
#include "query/totals.h"
#include "text/quantities.h"

#include <set>

namespace flamelet {
namespace {

// True for a label that goes with the code in any program, such as the thread, so that it is no news when it does.
bool followsTheCode(std::string_view key, const Examination& examination) {
  // Recorders add these only to allocations and to waits. On other samples they are the program's own.
  if (key == "class") return examination.words.subject == MetricSubject::Other;
  if (key == "lock" || key == kDeadlockKey) return examination.isBlocked();
  return key == kLaneKey ||
         matchesAny(key, "bytes|*thread*|pid|tid|process|process.*|comm|state|profile|frame_category|created by|waker");
}

} // namespace

void addScattered(const Examination& examination, std::vector<Finding>& findings) {
  constexpr size_t kManyCallers = 5;
  if (examination.isBlocked()) return;
  const CallTree& tree = examination.tree;
  for (const FunctionRow& row : examination.functions) {
    if (row.self < kHotShare * examination.whole || !examination.isSolid(row.self)) return;
    const Activity activity = examination.activityOf(row.group);
    if (examination.originOf(row.group) == Origin::Synthetic || examination.isUnknown(row.group) ||
        activity == Activity::Trampoline)
      continue;
    std::set<GroupId> callers;
    for (const NodeId node : parentsFirst(tree.parent)) {
      if (tree.group[node] == row.group && tree.self[node] > 0) callers.insert(tree.group[tree.parent[node]]);
    }
    const double widest = tree.self[examination.widestCall(row.group, tree.self)];
    if (callers.size() < kManyCallers || widest > 0.25 * row.self) continue;
    findings.push_back(
        {.kind = "scattered",
         .title = concat(examination.shortNameOf(row.group), " itself ", examination.words.verb, ' ',
                         examination.portionText(row.self), ", spread over ", countText(callers.size(), "caller")),
         .detail = concat("No one box shows it: the widest is ", percentText(widest / examination.whole), "."),
         .share = row.self / examination.whole,
         .function = examination.nameOf(row.group)});
    return;
  }
}

void addConcentrated(const Examination& examination, std::vector<Finding>& findings) {
  const Profile& profile = *examination.result.profile;
  const double whole = examination.whole;
  if (profile.labels.empty()) return;
  const bool hasOwnCode = examination.result.origins().hasOwnCode();
  const auto costOf = [&](const FunctionRow& row) { return hasOwnCode ? row.own : row.self; };
  std::vector<FunctionRow> rows;
  std::ranges::copy_if(examination.functions, std::back_inserter(rows), [&](const FunctionRow& row) {
    return costOf(row) >= kHotShare * whole && row.total <= 0.9 * whole && examination.isSolid(row.total) &&
           examination.isSolid(whole - row.total) && !examination.isUnknown(row.group);
  });
  sortStably(rows, std::greater{}, costOf);
  const std::vector<LabelTotals> overall = labelTotals(profile, examination.result.metric);
  std::set<std::string_view> usedKeys;
  for (const FunctionRow& row : rows) {
    for (const LabelTotals& label :
         labelTotals(profile, metricUnder(examination.result, examination.result.metric, row.group))) {
      const auto [value, total] = label.values.front();
      if (value.empty() || total < 0.9 * row.total || followsTheCode(label.key, examination)) continue;
      const auto& everywhere = std::ranges::find(overall, label.key, &LabelTotals::key)->values;
      const double ofRest =
          (std::ranges::find(everywhere, value, &LabelValueTotal::value)->total - total) / (whole - row.total);
      if (ofRest > 0.7 || !usedKeys.insert(label.key).second) continue;
      const Clause clause{.key = std::string(label.key), .value = std::string(value)};
      findings.push_back({.kind = "concentrated",
                          .title = concat(percentText(total / row.total), " of ", examination.shortNameOf(row.group),
                                          " is in ", textOf(clause)),
                          .detail = concat("Only ", percentText(ofRest), " of everything else is."),
                          .advice = concat("Compare ", textOf(clause), " with the rest."),
                          .share = costOf(row) / whole,
                          .function = examination.nameOf(row.group),
                          .clause = clause});
    }
  }
}

} // namespace flamelet
