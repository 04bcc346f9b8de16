#include "findings/aggregate_findings.h"

#include "aggregate/aggregate.h"
#include "diff/request_spread.h"
#include "query/function_table.h"
#include "text/quantities.h"

#include <numeric>

namespace flamelet {
namespace {

using GroupValues = Column<GroupId, double>;

const Metric& metricOf(const QueryResult& result, SpanMetric metric) {
  return result.profile->metrics[static_cast<size_t>(metric)];
}

// Sums a metric by each span's own operation, over the samples that the query keeps.
GroupValues sumsOf(const QueryResult& result, const Metric& metric, bool isOnlyBackground = false) {
  const Profile& profile = *result.profile;
  GroupValues sums(result.grouping.names.size());
  for (const SampleId sample : metric.values.ids()) {
    const StackId stack = result.stacks.ofSample[sample];
    const FrameKind kind = profile.frames[profile.stacks.frame[profile.samples.stack[sample]]].kind;
    if (result.isChosen[sample] != 0 && stack != kNone<StackId> && (!isOnlyBackground || kind == FrameKind::Background))
      sums[result.stacks.group[stack]] += metric.values[sample];
  }
  return sums;
}

double requestsWithErrorsIn(const QueryResult& result, GroupId operation) {
  const SampleValues& errors = metricOf(result, SpanMetric::Errors).values;
  double count = 0;
  TraceId last = kNone<TraceId>;
  for (const SampleId sample : errors.ids()) {
    const StackId stack = result.stacks.ofSample[sample];
    if (errors[sample] == 0 || result.isChosen[sample] == 0 || stack == kNone<StackId> ||
        result.stacks.group[stack] != operation)
      continue;
    count +=
        std::exchange(last, result.profile->samples.trace[sample]) == result.profile->samples.trace[sample] ? 0 : 1;
  }
  return count;
}

double sumOf(const GroupValues& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

GroupId largestOf(const GroupValues& values) {
  return idAt<GroupId>(std::max_element(values.begin() + 1, values.end()) - values.begin());
}

std::vector<Finding> backgroundCaveats(const QueryResult& result) {
  if (result.metric.name != metricOf(result, SpanMetric::Critical).name) return {};
  const GroupValues late = sumsOf(result, metricOf(result, SpanMetric::Execution), true);
  const GroupId largest = largestOf(late);
  if (late[largest] <= 0) return {};
  return {{.kind = "background",
           .title = concat("Background work is left out: ",
                           quantityText(sumOf(late) / countRequests(result).next, "ns"), " a request"),
           .detail = concat("It runs after the root has ended, so nobody waits for it. The most is in ",
                            result.grouping.names[largest], "."),
           .advice = "The metric \"execution\" shows it."}};
}

std::vector<Finding> mixCaveats(const QueryResult& result) {
  const BaseAndNew all = countRequests(result);
  if (all.base == 0 || all.next == 0) return {};
  const Column<LabelId, BaseAndNew> counts = countRequestsByRoot(result);
  const auto shiftOf = [&](LabelId root) {
    return std::abs((counts[root].next / all.next) - (counts[root].base / all.base));
  };
  const LabelId root = std::ranges::max(counts.ids(), {}, shiftOf);
  if (shiftOf(root) < 0.05 || std::abs(countDeviation(counts[root], all.next / all.base)) < 2) return {};
  const Label& label = result.profile->labels[root];
  const Clause clause{.key = std::string(result.profile->strings[label.key]),
                      .value = std::string(result.profile->strings[label.value])};
  return {
      {.kind = "mix",
       .title = concat("The mix of requests changed: ", clause.value, " went from ",
                       percentText(counts[root].base / all.base), " to ", percentText(counts[root].next / all.next)),
       .detail = "What that alone would do counts as noise, and it can hide a real change.",
       .advice = concat("Compare one kind of request at a time, with a filter such as ", textOf(clause), ".")}};
}

} // namespace

std::vector<Finding> findingsOfAggregate(const QueryResult& result) {
  std::vector<Finding> findings;
  const double requests = countRequests(result).next;
  if (requests == 0) return findings;
  const auto nameOf = [&](GroupId group) { return std::string(result.grouping.names[group]); };
  const auto addLargest = [&](const GroupValues& values, std::string_view kind, std::string_view noun,
                              const auto& describe) {
    const GroupId group = largestOf(values);
    const double share = values[group] <= 0 ? 0 : values[group] / sumOf(values);
    if (share < 0.05) return;
    findings.push_back({.kind = std::string(kind),
                        .title = concat(nameOf(group), " holds ", percentText(share), " of the ", noun),
                        .detail = describe(group),
                        .share = share,
                        .function = nameOf(group)});
  };
  const GroupValues spans = sumsOf(result, metricOf(result, SpanMetric::Spans));
  const GroupValues critical = sumsOf(result, metricOf(result, SpanMetric::Critical));
  const GroupValues errors = sumsOf(result, metricOf(result, SpanMetric::Errors));
  const GroupValues execution = sumsOf(result, metricOf(result, SpanMetric::Execution));
  const auto perRequest = [&](const GroupValues& values) {
    return [&](GroupId group) {
      return concat(quantityText(values[group] / requests, "ns"), requests == 1 ? "" : " a request on average",
                    ", from ", countText(static_cast<uint64_t>(spans[group]), "span"),
                    requests == 1 ? "" : concat(" in ", countText(static_cast<uint64_t>(requests), "request")), '.');
    };
  };
  addLargest(critical, "critical", "critical path", perRequest(critical));
  if (largestOf(execution) != largestOf(critical))
    addLargest(execution, "hottest", "execution time", perRequest(execution));
  if (const GroupId group = largestOf(errors); errors[group] > 0) {
    const double share = errors[group] / sumOf(errors);
    const double failed = requestsWithErrorsIn(result, group);
    findings.push_back({.kind = "errors",
                        .title = concat(nameOf(group), " failed",
                                        requests == 1 ? ""
                                                      : concat(" in ", fullQuantityText(failed, ""), " of ",
                                                               countText(static_cast<uint64_t>(requests), "request")),
                                        ", and has ", share == 1 ? "all" : percentText(share), " of the errors"),
                        .detail = concat(fullQuantityText(errors[group], ""), " of its ",
                                         countText(static_cast<uint64_t>(spans[group]), "span"), " failed."),
                        .share = share,
                        .function = nameOf(group)});
  }
  return findings;
}

std::vector<Finding> caveatsOfAggregate(const QueryResult& result) {
  std::vector<Finding> caveats = mixCaveats(result);
  std::ranges::move(backgroundCaveats(result), std::back_inserter(caveats));
  return caveats;
}

bool isBackground(const QueryResult& result, GroupId operation) {
  return result.profile->isOfSpans() &&
         2 * sumsOf(result, result.metric, true)[operation] > sumsOf(result, result.metric)[operation];
}

} // namespace flamelet
