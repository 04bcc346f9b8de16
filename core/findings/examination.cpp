#include "findings/examination.h"

#include "base/glob_table.h"
#include "base/units.h"
#include "query/totals.h"
#include "text/quantities.h"

namespace flamelet {

Examination::Examination(const QueryResult* examined)
    : result(*examined), tree(examined->tree), whole(tree.total[kRoot<NodeId>]),
      owners(ownersOf(tree, examined->origins())), functions(functionCosts(tree, examined->grouping.names.size())),
      words(wordsOf(examined->metric)), activities_(examined->grouping.names.size()),
      samples_(examined->metric.kind == MetricKind::Sampled ? countSamples(*examined->profile, examined->metric) : 0) {
  addOwnCosts(functions, tree, owners, activities_.size());
  sortBySelf(functions, result.grouping, 20);
  double inScheduler = 0;
  double parked = 0;
  for (const FunctionRow& row : functions) {
    if (row.total < whole / 1000) continue;
    activities_[row.group] = result.activityOf(row.group);
    if (result.grouping.names[row.group] == "runtime.gopark") parked = row.self;
    if (matchesAny(result.grouping.names[row.group], "schedule|__schedule|finish_task_switch*"))
      inScheduler = std::max(inScheduler, row.total);
  }
  // A folded file does not say what it measured. A unit of time from the user, or stacks that end in the scheduler, do.
  const Metric& metric = result.metric;
  const bool hasGivenTime =
      result.query.unit && metric.isUnitAssumed && scaleOf(metric.unit).dimension == Dimension::Time;
  if (words.subject == MetricSubject::Time && (hasGivenTime || inScheduler > whole / 2)) {
    words = {.verb = "accounts for", .noun = "waiting time", .subject = MetricSubject::Waiting};
    samples_ = 0;
  }
  // A goroutine is parked only in a profile of goroutines, whatever its metric is called.
  if (parked > whole / 2 && scaleOf(metric.unit).dimension == Dimension::Other) {
    words = wordsOf({.name = "goroutine"});
    samples_ = 0;
  }
}

bool Examination::isUnknown(GroupId group) const {
  // pprof names a frame with no symbol after its binary, and keeps its address.
  const FrameId frame = result.grouping.firstFrame[group];
  if (frame == kNone<FrameId>) return false;
  const std::string_view name = result.grouping.names[group];
  return isUnknownFrame(name) || result.profile->frames[frame].isAddressOnly ||
         (name.starts_with('[') && name == unsymbolizedName(sourceOf(*result.profile, frame).file));
}

bool Examination::isSolid(double value) const {
  constexpr double kLeastSamples = 20;
  if (samples_ > 0) return value / whole * samples_ >= kLeastSamples;
  return result.metric.unit != "count" || value >= kLeastSamples;
}

std::string Examination::portionText(double value) const {
  if (words.subject != MetricSubject::Threads) return concat(percentText(value / whole), " of the ", words.noun);
  return concat(fullQuantityText(value, ""), " of ", fullQuantityText(whole, ""), ' ', words.noun);
}

NodeId Examination::widestCall(GroupId function, const Column<NodeId, double>& values) const {
  return std::ranges::max(parentsFirst(tree.parent), {},
                          [&](NodeId node) { return tree.group[node] == function ? values[node] : -1; });
}

Finding Examination::at(NodeId node, Finding finding) const {
  finding.function = nameOf(tree.group[node]);
  for (const GroupId group : groupsDownTo(tree, node)) finding.path.push_back(nameOf(group));
  return finding;
}

} // namespace flamelet
