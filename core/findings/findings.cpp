#include "findings/findings.h"

#include "base/sort.h"
#include "base/text.h"
#include "base/units.h"
#include "diff/regressions.h"
#include "findings/plateaus.h"
#include "query/function_table.h"
#include "query/recordings.h"
#include "query/totals.h"
#include "symbols/known_functions.h"
#include "text/quantities.h"

#include <set>

namespace flamelet {
namespace {

// Functions that an optimiser always inlines or removes.
constexpr std::string_view kDebugBuildNames =
    "*::precondition_check|__gnu_debug::*|__asan_*|__asan::*|__tsan_*|__ubsan_*|runtime.racecall|std::move<*|std::"
    "forward<*|* std::move<*|* std::forward<*|"
    "__gnu_cxx::__normal_iterator<*|core::ub_checks::*|core::iter::range::*|core::cmp::impls::*|*core::iter::range::"
    "Step>::forward_unchecked";

class Examiner {
public:
  explicit Examiner(const QueryResult* result)
      : result_(result), charged_(withTrampolinesInCallers(result->tree, result->grouping)),
        tree_(charged_ ? *charged_ : result->tree), whole_(tree_.total[kRoot<NodeId>]),
        functions_(functionCosts(tree_, result->grouping.names.size())) {
    // A finding needs a share of at least 5%, so only the top twenty functions matter.
    sortBySelf(functions_, result->grouping, 20);
  }

  std::vector<Finding> examine() && {
    // Percentages are meaningless if there are negative values.
    if (whole_ <= 0 || functions_.empty() || std::ranges::any_of(tree_.self, [](double self) { return self < 0; }))
      return {};
    checkSampleCount();
    checkBusyness();
    checkUnknownFrames();
    if (isAboutTime() && result_->query.by < GroupBy::File) {
      checkDebugBuild();
      findPlateaus();
    }
    findHottest();
    if (!isOffCpu()) findScattered();
    findConcentrated();
    sortStably(findings_, {}, [](const Finding& finding) { return finding.share == 0 ? -2 : -finding.share; });
    constexpr size_t kMostFindings = 8;
    findings_.resize(std::min(findings_.size(), kMostFindings));
    return std::move(findings_);
  }

private:
  const Metric& metric() const { return result_->metric; }
  std::string nameOf(GroupId group) const { return std::string(result_->grouping.names[group]); }
  std::string briefOf(NodeId node) const {
    return briefNameOf(*result_->profile, result_->grouping, tree_.group[node]);
  }
  bool isAboutTime() const {
    return metric().kind == MetricKind::Sampled || scaleOf(metric().unit).dimension == Dimension::Time ||
           metric().isUnitAssumed;
  }
  bool isFiltered() const {
    const Query& query = result_->query;
    return !query.selector.empty() || query.range || !query.transforms.empty() || result_->base;
  }
  // True if the value has enough samples for its share to be trusted.
  bool isSolid(double value) const { return value >= 20 * (metric().unit == "count" ? 1 : metric().valuePerSample); }

  // True if the metric is named for waiting, its stacks end in the scheduler, or a folded file was given a time unit.
  bool isOffCpu() const {
    const bool hasGivenTime =
        result_->query.unit && metric().isUnitAssumed && scaleOf(metric().unit).dimension == Dimension::Time;
    return hasGivenTime || matchesAny(metric().name, "delay|*off*cpu*|block|blocked*|lock*|*_lock*|contention*") ||
           selfShareWhere(
               [](std::string_view name) { return matchesAny(name, "schedule|__schedule|finish_task_switch*"); }) > 0.5;
  }

  double selfShareWhere(const auto& matches) const {
    double sum = 0;
    for (const FunctionRow& row : functions_)
      sum += row.self > 0 && matches(result_->grouping.names[row.group]) ? row.self : 0;
    return sum / whole_;
  }

  Finding at(NodeId node, Finding finding) const {
    finding.function = nameOf(tree_.group[node]);
    for (const GroupId group : groupsDownTo(tree_, node)) finding.path.push_back(nameOf(group));
    return finding;
  }

  NodeId widestCall(GroupId function, const Column<NodeId, double>& values) const {
    return std::ranges::max(parentsFirst(tree_.parent), {},
                            [&](NodeId node) { return tree_.group[node] == function ? values[node] : -1; });
  }

  std::string ownCallerNote(NodeId node) const {
    for (node = tree_.parent[node]; node != kRoot<NodeId>; node = tree_.parent[node]) {
      const GroupId group = tree_.group[node];
      const bool isCode = result_->grouping.firstFrame[group] != kNone<FrameId> && !isUnknownFrame(nameOf(group));
      if (isCode && !isStandardGroup(*result_->profile, result_->grouping, group))
        return concat(" The nearest caller in your code is ", nameOf(group), ".");
    }
    return "";
  }

  void checkSampleCount() {
    constexpr double kEnough = 200;
    if (metric().kind != MetricKind::Sampled || whole_ >= kEnough * metric().valuePerSample) return;
    const double ticks = std::max(std::round(whole_ / metric().valuePerSample), 1.0);
    findings_.push_back({.kind = "few-samples",
                         .title = concat("Only ", countText(static_cast<uint64_t>(ticks), "sample")),
                         .detail = concat("A share can be off by ",
                                          quantityText(std::round(100 / std::sqrt(ticks)), ""), " points either way."),
                         .advice = "Record for longer, or at a higher rate."});
  }

  void checkBusyness() {
    const UnitScale unit = scaleOf(metric().unit);
    if (metric().name != "cpu" || unit.dimension != Dimension::Time || isFiltered()) return;
    const Profile& profile = *result_->profile;
    if (hasSummedDuration(profile)) return;
    const auto duration = static_cast<double>(statedDuration(profile, recordingsOf(profile, metric())).value_or(0));
    if (whole_ * unit.factor >= 0.1 * duration) return;
    findings_.push_back({.kind = "mostly-idle",
                         .title = "The process was mostly idle",
                         .detail = concat("It used ", quantityText(whole_, metric().unit), " of CPU in ",
                                          quantityText(duration, "ns"), ", and a CPU profile cannot show waiting."),
                         .advice = "If it is slow, record it off the CPU or by wall time, or trace a request."});
  }

  void checkUnknownFrames() {
    // pprof names a frame with no symbol after its binary, and keeps its address.
    const auto isUnknown = [&](std::string_view name) {
      const FrameId frame = result_->grouping.firstFrame[result_->grouping.names.find(name)];
      return isUnknownFrame(name) || (frame != kNone<FrameId> && result_->profile->frames[frame].isAddressOnly);
    };
    const double share = selfShareWhere(isUnknown);
    if (share < 0.2) return;
    const auto widest = std::ranges::max_element(
        functions_, {}, [&](const FunctionRow& row) { return isUnknown(nameOf(row.group)) ? row.self : -1; });
    findings_.push_back({.kind = "unknown-frames",
                         .title = concat(percentText(share), " is in frames with no name"),
                         .detail = "The profiler had no symbols, or could not walk the stack.",
                         .advice = "Keep debug symbols, and build with -fno-omit-frame-pointer or record with "
                                   "--call-graph dwarf. A JIT needs a perf map.",
                         .function = nameOf(widest->group)});
  }

  void checkDebugBuild() {
    double sum = 0;
    NodeId widest = kRoot<NodeId>;
    const GroupFlags isTelling = groupsMatching(kDebugBuildNames);
    for (const NodeId node : parentsFirst(tree_.parent)) {
      // Skips inlined frames: with debug information, an optimised build lists these names too.
      if (isTelling[tree_.group[node]] == 0 || tree_.kind[node] == FrameKind::Inlined) continue;
      sum += tree_.self[node];
      if (widest == kRoot<NodeId> || tree_.self[node] > tree_.self[widest]) widest = node;
    }
    if (sum < 0.1 * whole_ || !isSolid(sum)) return;
    findings_.push_back(
        at(widest, {.kind = "debug-build",
                    .title = "This looks like a debug build",
                    .detail = concat(percentText(sum / whole_),
                                     " is in checks and small helpers that an optimised build would not have."),
                    .advice = "Profile a release build: its hot spots will be elsewhere."}));
  }

  // Small functions cannot make a finding, and leaving them out saves most of the matching.
  GroupFlags groupsMatching(std::string_view patterns) const {
    GroupFlags isMatch(result_->grouping.names.size());
    for (const FunctionRow& row : functions_) {
      const std::string_view name = result_->grouping.names[row.group];
      if (row.total < whole_ / 1000) continue;
      isMatch[row.group] = matchesAny(name, patterns) || matchesAny(name.substr(0, name.find('(')), patterns) ? 1 : 0;
    }
    return isMatch;
  }

  void findPlateaus() {
    const std::span<const Plateau> all = plateaus();
    Column<GroupId, size_t> plateauOf(result_->grouping.names.size(), all.size());
    for (size_t index = all.size(); index-- > 0;) {
      const GroupFlags isMatch = groupsMatching(all[index].patterns);
      for (const GroupId group : isMatch.ids()) plateauOf[group] = isMatch[group] != 0 ? index : plateauOf[group];
    }
    std::vector<double> sums(all.size());
    std::vector<NodeId> widest(all.size(), kNone<NodeId>);
    Column<NodeId, uint8_t> isInside(tree_.parent.size());
    for (const NodeId node : parentsFirst(tree_.parent)) {
      const size_t index = plateauOf[tree_.group[node]];
      const bool isBelowOne = isInside[tree_.parent[node]] != 0;
      isInside[node] = isBelowOne || index < all.size() ? 1 : 0;
      if (isBelowOne || index == all.size()) continue;
      sums[index] += tree_.total[node];
      if (widest[index] == kNone<NodeId> || tree_.total[node] > tree_.total[widest[index]]) widest[index] = node;
    }
    for (size_t index = 0; index < all.size(); ++index) {
      const Plateau& plateau = all[index];
      const double share = sums[index] / whole_;
      if (share < plateau.leastShare || !isSolid(sums[index]) || (plateau.kind == "idle" && isOffCpu())) continue;
      findings_.push_back(at(widest[index], {.kind = std::string(plateau.kind),
                                             .title = concat(plateau.title, ": ", percentText(share), ", most in ",
                                                             briefOf(widest[index])),
                                             .detail = concat(plateau.meaning, ownCallerNote(widest[index])),
                                             .advice = std::string(plateau.fix),
                                             .share = share}));
    }
  }

  void findHottest() {
    const FunctionRow& hottest = functions_.front();
    if (hottest.self <= 0) return;
    const NodeId call = widestCall(hottest.group, tree_.self);
    std::string chain;
    NodeId node = call;
    for (int shown = 0; node != kRoot<NodeId> && shown < 5; node = tree_.parent[node]) {
      if (tree_.group[node] == tree_.group[tree_.parent[node]]) continue;
      chain.insert(0, concat(briefOf(node), chain.empty() ? "" : " › "));
      ++shown;
    }
    findings_.push_back(
        at(call,
           {.kind = "hottest",
            .title = concat(nameOf(hottest.group), " has the most self value: ", percentText(hottest.self / whole_)),
            .detail = concat(
                "Its largest call is ", node == kRoot<NodeId> ? "all › " : "… › ", chain, ".",
                hottest.self == selfAsRecorded(hottest.group) ? "" : " This counts the preemption frames on top of it.",
                isStandardGroup(*result_->profile, result_->grouping, hottest.group) ? ownCallerNote(call) : ""),
            .advice = std::string(adviceOnHottest()),
            .share = hottest.self / whole_}));
  }

  std::string_view adviceOnHottest() const {
    if (isOffCpu()) return "This is waiting, not work: see what its callers wait for, or how long they hold a lock.";
    return isAboutTime() ? "Make it cheaper, or call it less often." : "";
  }

  double selfAsRecorded(GroupId function) const {
    double sum = 0;
    for (const NodeId node : tree_.parent.ids()) sum += tree_.group[node] == function ? result_->tree.self[node] : 0;
    return sum;
  }

  void findScattered() {
    constexpr size_t kManyCallers = 5;
    for (const FunctionRow& row : functions_) {
      if (row.self < 0.05 * whole_ || !isSolid(row.self)) return;
      std::set<GroupId> callers;
      for (const NodeId node : parentsFirst(tree_.parent)) {
        if (tree_.group[node] == row.group && tree_.self[node] > 0) callers.insert(tree_.group[tree_.parent[node]]);
      }
      const double widest = tree_.self[widestCall(row.group, tree_.self)];
      if (callers.size() < kManyCallers || widest > 0.25 * row.self) continue;
      findings_.push_back({.kind = "scattered",
                           .title = concat(nameOf(row.group), " takes ", percentText(row.self / whole_),
                                           ", spread over ", countText(callers.size(), "caller")),
                           .detail = concat("No one box shows it: the widest is ", percentText(widest / whole_), "."),
                           .advice = "Make the function itself cheaper, which helps every caller.",
                           .share = row.self / whole_,
                           .function = nameOf(row.group)});
      return;
    }
  }

  void findConcentrated() {
    if (result_->profile->labels.empty()) return;
    const std::vector<LabelTotals> overall = labelTotals(*result_->profile, metric());
    for (const FunctionRow& row : functions_) {
      if (row.self < 0.05 * whole_ || !isSolid(row.total) || row.total > 0.9 * whole_) return;
      for (const LabelTotals& label :
           labelTotals(*result_->profile, metricUnder(*result_, result_->metric, row.group))) {
        const auto [value, total] = label.values.front();
        // Skips thread and size labels, which correlate with functions in any program.
        if (value.empty() || total < 0.9 * row.total || matchesAny(label.key, "bytes|*thread*|pid|tid|lane")) continue;
        const auto& everywhere = std::ranges::find(overall, label.key, &LabelTotals::key)->values;
        const double ofRest =
            (std::ranges::find(everywhere, value, &LabelValueTotal::value)->total - total) / (whole_ - row.total);
        if (ofRest > 0.7) continue;
        const Clause clause{.key = std::string(label.key), .value = std::string(value)};
        findings_.push_back(
            {.kind = "concentrated",
             .title = concat(percentText(total / row.total), " of ", nameOf(row.group), " is in ", textOf(clause)),
             .detail = concat("Of everything else, ", percentText(ofRest), " is."),
             .advice = "Compare that value with the rest.",
             .share = row.self / whole_,
             .function = nameOf(row.group),
             .clause = clause});
      }
    }
  }

  const QueryResult* result_;
  std::unique_ptr<CallTree> charged_;
  const CallTree& tree_;
  double whole_;
  std::vector<FunctionRow> functions_;
  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> findingsOf(const QueryResult& result) { return Examiner(&result).examine(); }

} // namespace flamelet
