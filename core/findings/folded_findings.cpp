#include "findings/folded_findings.h"

#include "diff/request_spread.h"
#include "fold/fold.h"
#include "query/function_table.h"
#include "write/quantities.h"

#include <numeric>

namespace flamelet {
namespace {

using GroupValues = Column<GroupId, double>;

const Metric& metricOf(const Analysis& analysis, SpanMetric metric) {
  return analysis.profile->metrics[static_cast<size_t>(metric)];
}

// By the spans' own operations, over the samples that the query keeps.
GroupValues sumsOf(const Analysis& analysis, const Metric& metric, bool isOnlyBackground = false) {
  const Profile& profile = *analysis.profile;
  GroupValues sums(analysis.grouping.names.size());
  for (const SampleId sample : metric.values.ids()) {
    const StackId stack = analysis.stacks.ofSample[sample];
    const FrameKind kind = profile.frames[profile.stacks.frame[profile.samples.stack[sample]]].kind;
    if (analysis.isChosen[sample] != 0 && stack != kNone<StackId> &&
        (!isOnlyBackground || kind == FrameKind::Background))
      sums[analysis.stacks.group[stack]] += metric.values[sample];
  }
  return sums;
}

double sumOf(const GroupValues& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

GroupId largestOf(const GroupValues& values) {
  return idAt<GroupId>(std::max_element(values.begin() + 1, values.end()) - values.begin());
}

std::vector<Finding> backgroundCaveats(const Analysis& analysis) {
  if (analysis.metric.name != metricOf(analysis, SpanMetric::Critical).name) return {};
  const GroupValues late = sumsOf(analysis, metricOf(analysis, SpanMetric::Execution), true);
  const GroupId largest = largestOf(late);
  if (late[largest] <= 0) return {};
  return {{.kind = "background",
           .title = concat("Background work is left out: ",
                           quantityText(sumOf(late) / countRequests(analysis).next, "ns"), " a request"),
           .detail = concat("It runs after the root has ended, so nobody waits for it. The most is in ",
                            analysis.grouping.names[largest], "."),
           .advice = "The metric \"execution\" shows it."}};
}

std::vector<Finding> mixCaveats(const Analysis& analysis) {
  const Pair all = countRequests(analysis);
  if (all.base == 0 || all.next == 0) return {};
  const Column<LabelId, Pair> counts = countRequestsByRoot(analysis);
  const auto shiftOf = [&](LabelId root) {
    return std::abs((counts[root].next / all.next) - (counts[root].base / all.base));
  };
  const LabelId root = std::ranges::max(counts.ids(), {}, shiftOf);
  if (shiftOf(root) < 0.05 || std::abs(countDeviation(counts[root], all.next / all.base)) < 2) return {};
  const Label& label = analysis.profile->labels[root];
  const Clause clause{.key = std::string(analysis.profile->strings[label.key]),
                      .value = std::string(analysis.profile->strings[label.value])};
  return {
      {.kind = "mix",
       .title = concat("The mix of requests changed: ", clause.value, " went from ",
                       percentText(counts[root].base / all.base), " to ", percentText(counts[root].next / all.next)),
       .detail = "What that alone would do counts as noise, and it can hide a real change.",
       .advice = concat("Compare one kind of request at a time, with a filter such as ", textOf(clause), ".")}};
}

} // namespace

std::vector<Finding> findingsOfFolded(const Analysis& analysis) {
  std::vector<Finding> findings;
  const double requests = countRequests(analysis).next;
  if (requests == 0) return findings;
  const auto nameOf = [&](GroupId group) { return std::string(analysis.grouping.names[group]); };
  const auto addLargest = [&](const GroupValues& values, std::string_view kind, std::string_view claim,
                              const auto& describe) {
    const GroupId group = largestOf(values);
    const double share = values[group] <= 0 ? 0 : values[group] / sumOf(values);
    if (share < 0.05) return;
    findings.push_back({.kind = std::string(kind),
                        .title = concat(nameOf(group), claim, percentText(share)),
                        .detail = describe(group),
                        .share = share,
                        .function = nameOf(group)});
  };
  const GroupValues spans = sumsOf(analysis, metricOf(analysis, SpanMetric::Spans));
  const GroupValues critical = sumsOf(analysis, metricOf(analysis, SpanMetric::Critical));
  const GroupValues errors = sumsOf(analysis, metricOf(analysis, SpanMetric::Errors));
  const GroupValues execution = sumsOf(analysis, metricOf(analysis, SpanMetric::Execution));
  const auto perRequest = [&](const GroupValues& values) {
    return [&](GroupId group) {
      return concat(quantityText(values[group] / requests, "ns"), " a request on average, in ",
                    quantityText(spans[group] / requests, ""), spans[group] == requests ? " span." : " spans.");
    };
  };
  addLargest(critical, "critical", " holds the most of the critical path: ", perRequest(critical));
  if (largestOf(execution) != largestOf(critical))
    addLargest(execution, "hottest", " holds the most execution time: ", perRequest(execution));
  addLargest(errors, "errors", " has the most errors: ", [&](GroupId group) {
    return concat(fullQuantityText(errors[group], ""), " of its ",
                  countText(static_cast<uint64_t>(spans[group]), "span"), " failed.");
  });
  return findings;
}

std::vector<Finding> caveatsOfFolded(const Analysis& analysis) {
  std::vector<Finding> caveats = mixCaveats(analysis);
  std::ranges::move(backgroundCaveats(analysis), std::back_inserter(caveats));
  return caveats;
}

bool isBackground(const Analysis& analysis, GroupId operation) {
  return analysis.profile->isOfSpans() &&
         2 * sumsOf(analysis, analysis.metric, true)[operation] > sumsOf(analysis, analysis.metric)[operation];
}

} // namespace flamelet
