#include "findings/findings.h"

#include "base/sort.h"
#include "findings/examination.h"
#include "query/totals.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

std::vector<Finding> whyThereIsNothing(const QueryResult& result) {
  const Profile& profile = *result.profile;
  const Metric& other = metricWorthShowing(profile);
  if (result.metric.values.empty())
    return {{.kind = "empty",
             .title = "The recording has no samples",
             .advice = "Record for longer, or while the program is busy."}};
  if (const Metric* const stored = findMetric(profile, result.metric.name).value_or(nullptr);
      stored != nullptr && std::ranges::any_of(stored->values, [](double value) { return value != 0; }))
    return {{.kind = "empty", .title = "No sample passes the filters"}};
  return {{.kind = "empty",
           .title = concat("Every value of ", result.metric.name, " is zero"),
           .advice = signedTotal(other) == 0 ? ""
                                             : concat("Choose the metric \"", other.name, "\", which has ",
                                                      quantityText(signedTotal(other), other.unit), '.')}};
}

// After a deadlock come caveats, since they qualify the rest. Then comes the function to edit, and then what is
// largest.
std::pair<int, double> rankOf(const Finding& finding) {
  if (finding.kind == "deadlock") return {-1, 0};
  if (finding.share == 0) return {0, 0};
  return finding.kind == "hottest" ? std::pair(1, 0.0) : std::pair(2, -finding.share);
}

} // namespace

std::optional<Finding> ownCodeCaveat(const QueryResult& result) {
  if (result.query.own.empty() || result.origins().hasOwnCode()) return std::nullopt;
  return Finding{.kind = "no-own-code",
                 .title = "No function matches the patterns for own code",
                 .advice = "A pattern is a part of a function's name or of its source file's path, or a /regex/."};
}

std::optional<Finding> estimatedPathsCaveat(const QueryResult& result) {
  if (!result.metric.isTreeEstimated) return std::nullopt;
  return Finding{.kind = "estimated-paths",
                 .title = "Call paths are estimated",
                 .detail =
                     "The recording has no stacks, so a function is taken to divide its cost alike for every caller. "
                     "An own cost that passes through a library's calls is an estimate too."};
}

std::optional<Finding> spanCaveat(const Query& query) {
  const SpanFilter* const filter =
      comparesSpans(query) && query.comparison ? query.comparison->next.spans.get() : query.spans.get();
  if (filter == nullptr || filter->caveat.empty()) return std::nullopt;
  return Finding{.kind = "span-match", .title = "The span's samples are not exact", .detail = filter->caveat};
}

std::vector<Finding> findingsOf(const QueryResult& result) {
  const CallTree& tree = result.tree;
  if (tree.width[kRoot<NodeId>] == 0) return whyThereIsNothing(result);
  if (std::ranges::any_of(tree.self, [](double self) { return self < 0; })) {
    return {{.kind = "negative",
             .title = "Some values are negative, so shares would mislead",
             .advice = "If this is the difference of two profiles, compare them with diff."}};
  }
  const Examination examination(&result);
  std::vector<Finding> findings;
  if (std::optional<Finding> caveat = ownCodeCaveat(result)) findings.push_back(*std::move(caveat));
  if (std::optional<Finding> caveat = spanCaveat(result.query)) findings.push_back(*std::move(caveat));
  if (std::optional<Finding> caveat = estimatedPathsCaveat(result)) findings.push_back(*std::move(caveat));
  if (examination.functions.empty()) return {{.kind = "empty", .title = "No sample has a stack"}};
  for (const auto add : {addDeadlock, addRecordingCaveats, addHottest, addScattered, addConcentrated, addPlateaus})
    add(examination, findings);
  sortStably(findings, {}, rankOf);
  constexpr size_t kMostFindings = 8;
  findings.resize(std::min(findings.size(), kMostFindings));
  return findings;
}

} // namespace flamelet
