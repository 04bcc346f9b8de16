#include "diff/diff.h"

#include "diff/request_spread.h"
#include "diff/spread.h"
#include "diff/typical_scale.h"
#include "query/function_table.h"
#include "query/recordings.h"
#include "query/selector.h"

namespace flamelet {
namespace {

// The total length of a side's recordings within its time range.
double lengthInRange(const QueryResult& result, const Metric& metric, const Side& side) {
  const Profile& profile = *result.profile;
  const TimeAxis axis(profile, result.query.unit);
  Column<RecordingId, double> ends(profile.recordings.size());
  for (const SampleId sample : metric.values.ids()) {
    double& end = ends[profile.samples.recording[sample]];
    end = std::max(end, axis.of(sample).to);
  }
  const AxisPart range = axis.of(commonRange(result.query.range, side.range));
  double sum = 0;
  for (const RecordingId recording : recordingsOf(profile, metric))
    sum += std::max(range.within({.to = ends[recording]}).length(), 0.0);
  return sum;
}

// True if a side's own duration is lost in a sum that `pprof -diff_base` wrote, and may differ from the other's.
bool lacksOwnDurations(const QueryResult& result, const Metric& base) {
  const Profile& profile = *result.profile;
  if (!hasSummedDuration(profile) || hasRanges(result.query)) return false;
  const auto picksPprofSide = [](const Side& side) {
    return std::ranges::contains(clausesOf(side.selector), kPprofBaseKey, &Clause::key);
  };
  const Comparison sides = result.query.comparison.value_or(Comparison{});
  return picksPprofSide(sides.base) || picksPprofSide(sides.next) ||
         recordingsOf(profile, base) != recordingsOf(profile, result.metric);
}

// The size of each side in requests, time or recordings. If nothing changed, the totals are proportional to these.
BaseAndNew extentsOf(const QueryResult& result, const Metric& base) {
  const Profile& profile = *result.profile;
  if (profile.isOfSpans()) return countRequests(result);
  if (hasRanges(result.query)) {
    const Comparison sides = result.query.comparison.value_or(Comparison{});
    return {.base = lengthInRange(result, base, sides.base), .next = lengthInRange(result, result.metric, sides.next)};
  }
  return {.base = static_cast<double>(recordingsOf(profile, base).size()),
          .next = static_cast<double>(recordingsOf(profile, result.metric).size())};
}

Result<void> chooseScale(const QueryResult& result, Diff& diff) {
  if (!result.base) return {};
  const Metric& base = *result.base;
  const Profile& profile = *result.profile;
  const BaseAndNew totals{.base = result.tree.base.total[kRoot<NodeId>], .next = result.tree.total[kRoot<NodeId>]};
  const bool isPerRequest = profile.isOfSpans() && diff.scaleKind == ScaleKind::Rate;
  const BaseAndNew counts = extentsOf(result, base);
  const BaseAndNew sizes = isPerRequest ? counts : totals;
  if (sizes.base <= 0 || sizes.next <= 0 || counts.base <= 0 || counts.next <= 0) diff.scaleKind = ScaleKind::None;
  // It is not refused, because a stored report may ask for it and must still open.
  diff.isRateUnknown = diff.scaleKind == ScaleKind::Rate && lacksOwnDurations(result, base);
  if (diff.isRateUnknown) diff.scaleKind = ScaleKind::None;
  if (diff.scaleKind == ScaleKind::None) return {};
  diff.expectedScale = counts.next / counts.base;
  if (diff.scaleKind == ScaleKind::Rate && (isPerRequest || hasRanges(result.query))) {
    diff.noise.scale = diff.expectedScale;
  } else if (diff.scaleKind == ScaleKind::Share) {
    diff.noise.scale = totals.next / totals.base;
  } else if (diff.scaleKind == ScaleKind::Rate) {
    const std::optional<int64_t> before = statedDuration(profile, recordingsOf(profile, base));
    const std::optional<int64_t> after = statedDuration(profile, recordingsOf(profile, result.metric));
    if (!before || !after)
      return badRequest("The scale \"rate\" needs to know how long each recording ran, and these files do not say.");
    diff.noise.scale = static_cast<double>(*after) / static_cast<double>(*before);
  } else if (auto typical = typicalScale(result.tree, result.grouping.names.size(), diff.noise.valuePerSample,
                                         diff.expectedScale)) {
    if (typical->other && diff.scaleKind == ScaleKind::OtherTypical) {
      std::swap(typical->chosen, *typical->other);
    } else {
      diff.scaleKind = ScaleKind::Typical;
    }
    diff.noise.scale = typical->chosen.scale;
    diff.noise.scaleVariance = typical->chosen.variance;
    diff.otherScale = typical->other.transform([](const Cluster& cluster) { return cluster.scale; });
  } else if (hasRanges(result.query)) {
    diff.scaleKind = ScaleKind::Rate;
    diff.noise.scale = diff.expectedScale;
  } else {
    diff.scaleKind = ScaleKind::None;
  }
  return {};
}

// Calls `work` with the result of another query on the same profile, reusing `result` if the query is the same.
Result<void> under(const Query& query, const QueryResult& result, const PatternCompiler& patterns, const auto& work) {
  return query == result.query ? work(result) : runQuery(*result.profile, query, patterns).and_then(work);
}

// Counts the values that are tested, for the multiple-comparison correction: each total, self value and call that is
// large enough to pass the floor.
size_t countTests(const QueryResult& result, const NoiseModel& model) {
  const CallTree& tree = result.tree;
  size_t tests = 0;
  const auto count = [&](double base, double next) {
    tests += model.couldPassFloor({.base = base, .next = next}) ? 1 : 0;
  };
  for (const FunctionRow& row : functionCosts(tree, result.grouping.names.size())) {
    count(row.base.total, row.total);
    count(row.base.self, row.self);
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (2 * tree.width[node] >= model.floor) count(tree.base.total[node], tree.total[node]);
  }
  return std::max<size_t>(tests, 1);
}

} // namespace

Result<Diff> compareSides(QueryResult& result, const PatternCompiler& patterns) {
  if (!result.base || !result.query.comparison) return badRequest("There is no base to compare with.");
  const Metric& base = *result.base;
  const bool isSampled = base.kind == MetricKind::Sampled && result.metric.kind == MetricKind::Sampled;
  const bool isOfSpans = result.profile->isOfSpans();
  const ScaleKind ofUnsampled = isOfSpans || hasRanges(result.query) ? ScaleKind::Rate : ScaleKind::None;
  Diff diff{.scaleKind =
                result.query.comparison->scale.value_or(isSampled && !isOfSpans ? ScaleKind::Typical : ofUnsampled)};
  if (isSampled) diff.noise.valuePerSample = {.base = base.valuePerSample, .next = result.metric.valuePerSample};
  // The scale is estimated without transforms. After a focus on what grew, it would cancel the growth.
  Query plain = result.query;
  plain.groupByLabel.clear();
  plain.transforms.clear();
  plain.by = GroupBy::Function;
  const Result<void> scaled =
      under(plain, result, patterns, [&](const QueryResult& whole) { return chooseScale(whole, diff); });
  if (!scaled) return std::unexpected(scaled.error());

  CallTree& tree = result.tree;
  setBaseScale(tree, diff.noise.scale);
  // Uses the mean of the two totals, so that swapping the sides gives the same verdicts.
  diff.noise.floor =
      NoiseModel::kFloorShare *
      (std::abs(tree.total[kRoot<NodeId>]) + (diff.noise.scale * std::abs(tree.base.total[kRoot<NodeId>]))) / 2;
  diff.noise.tests = countTests(result, diff.noise);
  const auto sizeOf = [&](RecordingId recording) -> std::optional<double> {
    if (diff.scaleKind == ScaleKind::Rate)
      return static_cast<double>(result.profile->recordings[recording].durationNs.value_or(1));
    return diff.scaleKind == ScaleKind::None ? std::optional(1.0) : std::nullopt;
  };
  if (isOfSpans) {
    measureRequestSpread(result, base, diff.noise);
  } else {
    measureSpread(result, base, sizeOf, diff.noise);
  }
  return diff;
}

std::vector<Regression> regressionsOf(const QueryResult& result, const Diff& diff, const PatternCompiler& patterns) {
  // Regressions are found without label frames, so that work which moved between label values is not one.
  Query unlabelled = result.query;
  unlabelled.groupByLabel.clear();
  std::vector<Regression> regressions;
  // It cannot fail, since the query passed with the label.
  std::ignore = under(unlabelled, result, patterns, [&](const QueryResult& code) -> Result<void> {
    regressions = findRegressions(code.tree, code.grouping, diff.noise);
    return {};
  });
  return regressions;
}

} // namespace flamelet
