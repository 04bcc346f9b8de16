#include "diff/diff.h"

#include "diff/request_spread.h"
#include "diff/spread.h"
#include "diff/typical_scale.h"
#include "query/function_table.h"

namespace flamelet {
namespace {

bool hasRanges(const Query& query) {
  return query.range || (query.comparison && (query.comparison->base.range || query.comparison->next.range));
}

// How much of the time axis a side's recordings have within its range.
double lengthInRange(const Analysis& analysis, const Metric& metric, const Side& side) {
  const Profile& profile = *analysis.profile;
  const TimeAxis axis(profile, analysis.query.unit);
  Column<RecordingId, double> ends(profile.recordings.size());
  for (const SampleId sample : metric.values.ids()) {
    double& end = ends[profile.samples.recording[sample]];
    end = std::max(end, axis.of(sample).to);
  }
  const AxisPart range = axis.of(commonRange(analysis.query.range, side.range));
  double sum = 0;
  for (const RecordingId recording : recordingsOf(profile, metric))
    sum += std::max(range.within({.to = ends[recording]}).length(), 0.0);
  return sum;
}

std::optional<double> durationOf(const Profile& profile, const Metric& side) {
  double sum = 0;
  for (const RecordingId recording : recordingsOf(profile, side)) {
    const std::optional<int64_t> duration = profile.recordings[recording].durationNs;
    if (!duration) return std::nullopt;
    sum += static_cast<double>(*duration);
  }
  return sum;
}

// What the sides' totals would be in proportion to if nothing had changed: requests, time or recordings.
Pair extentsOf(const Analysis& analysis, const Metric& base) {
  const Profile& profile = *analysis.profile;
  if (profile.isOfSpans()) return countRequests(analysis);
  if (hasRanges(analysis.query)) {
    const Comparison sides = analysis.query.comparison.value_or(Comparison{});
    return {.base = lengthInRange(analysis, base, sides.base),
            .next = lengthInRange(analysis, analysis.metric, sides.next)};
  }
  return {.base = static_cast<double>(recordingsOf(profile, base).size()),
          .next = static_cast<double>(recordingsOf(profile, analysis.metric).size())};
}

Result<void> chooseScale(const Analysis& analysis, Diff& diff) {
  if (!analysis.base) return {};
  const Metric& base = *analysis.base;
  const Profile& profile = *analysis.profile;
  const Pair totals{.base = analysis.tree.base.total[kRoot<NodeId>], .next = analysis.tree.total[kRoot<NodeId>]};
  const bool isPerRequest = profile.isOfSpans() && diff.scaleKind == ScaleKind::Rate;
  const Pair counts = extentsOf(analysis, base);
  const Pair sizes = isPerRequest ? counts : totals;
  if (sizes.base <= 0 || sizes.next <= 0 || counts.base <= 0 || counts.next <= 0) diff.scaleKind = ScaleKind::None;
  if (diff.scaleKind == ScaleKind::None) return {};
  diff.expectedScale = counts.next / counts.base;
  if (diff.scaleKind == ScaleKind::Rate && (isPerRequest || hasRanges(analysis.query))) {
    diff.noise.scale = diff.expectedScale;
  } else if (diff.scaleKind == ScaleKind::Share) {
    diff.noise.scale = totals.next / totals.base;
  } else if (diff.scaleKind == ScaleKind::Rate) {
    const std::optional<double> before = durationOf(profile, base);
    const std::optional<double> after = durationOf(profile, analysis.metric);
    if (!before || !after)
      return badRequest("The scale \"rate\" needs to know how long each recording ran, and these files do not say.");
    diff.noise.scale = *after / *before;
  } else if (auto typical = typicalScale(analysis.tree, analysis.grouping.names.size(), diff.noise.valuePerSample,
                                         diff.expectedScale)) {
    if (typical->other && diff.scaleKind == ScaleKind::OtherTypical) {
      std::swap(typical->chosen, *typical->other);
    } else {
      diff.scaleKind = ScaleKind::Typical;
    }
    diff.noise.scale = typical->chosen.scale;
    diff.noise.scaleVariance = typical->chosen.variance;
    diff.otherScale = typical->other.transform([](const Cluster& cluster) { return cluster.scale; });
  } else if (hasRanges(analysis.query)) {
    diff.scaleKind = ScaleKind::Rate;
    diff.noise.scale = diff.expectedScale;
  } else {
    diff.scaleKind = ScaleKind::None;
  }
  return {};
}

// Works on the same profile under another query, which is often the very same one.
Result<void> under(const Query& query, const Analysis& analysis, const PatternCompiler& patterns, const auto& work) {
  return query == analysis.query ? work(analysis) : analyse(*analysis.profile, query, patterns).and_then(work);
}

// Each function's total and self, and each call, is a chance of a false alarm if it is large enough to pass the floor.
size_t countTests(const Analysis& analysis, const NoiseModel& model) {
  const CallTree& tree = analysis.tree;
  size_t tests = 0;
  const auto count = [&](double base, double next) {
    tests += model.couldPassFloor({.base = base, .next = next}) ? 1 : 0;
  };
  for (const FunctionRow& row : functionCosts(tree, analysis.grouping.names.size())) {
    count(row.base.total, row.total);
    count(row.base.self, row.self);
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (2 * tree.width[node] >= model.floor) count(tree.base.total[node], tree.total[node]);
  }
  return std::max<size_t>(tests, 1);
}

} // namespace

Result<Diff> compareSides(Analysis& analysis, const PatternCompiler& patterns) {
  if (!analysis.base || !analysis.query.comparison) return badRequest("There is no base to compare with.");
  const Metric& base = *analysis.base;
  const bool isSampled = base.kind == MetricKind::Sampled && analysis.metric.kind == MetricKind::Sampled;
  const bool isOfSpans = analysis.profile->isOfSpans();
  const ScaleKind ofUnsampled = isOfSpans || hasRanges(analysis.query) ? ScaleKind::Rate : ScaleKind::None;
  Diff diff{.scaleKind =
                analysis.query.comparison->scale.value_or(isSampled && !isOfSpans ? ScaleKind::Typical : ofUnsampled)};
  if (isSampled) diff.noise.valuePerSample = {.base = base.valuePerSample, .next = analysis.metric.valuePerSample};
  // The scale is a fact about the recordings. Taken after a focus on what grew, it would scale the growth away.
  Query plain = analysis.query;
  plain.groupByLabel.clear();
  plain.transforms.clear();
  plain.by = GroupBy::Function;
  const Result<void> scaled =
      under(plain, analysis, patterns, [&](const Analysis& whole) { return chooseScale(whole, diff); });
  if (!scaled) return std::unexpected(scaled.error());

  CallTree& tree = analysis.tree;
  setBaseScale(tree, diff.noise.scale);
  // The mean of the sides, so that swapping them judges the same changes.
  diff.noise.floor =
      NoiseModel::kFloorShare *
      (std::abs(tree.total[kRoot<NodeId>]) + (diff.noise.scale * std::abs(tree.base.total[kRoot<NodeId>]))) / 2;
  diff.noise.tests = countTests(analysis, diff.noise);
  const auto sizeOf = [&](RecordingId recording) -> std::optional<double> {
    if (diff.scaleKind == ScaleKind::Rate)
      return static_cast<double>(analysis.profile->recordings[recording].durationNs.value_or(1));
    return diff.scaleKind == ScaleKind::None ? std::optional(1.0) : std::nullopt;
  };
  if (isOfSpans) {
    measureRequestSpread(analysis, base, diff.noise);
  } else {
    measureSpread(analysis, base, sizeOf, diff.noise);
  }
  return diff;
}

std::vector<Regression> regressionsOf(const Analysis& analysis, const Diff& diff, const PatternCompiler& patterns) {
  // Work that only moved from one label's value to another is no regression.
  Query unlabelled = analysis.query;
  unlabelled.groupByLabel.clear();
  std::vector<Regression> regressions;
  // It cannot fail, since the query passed with the label.
  std::ignore = under(unlabelled, analysis, patterns, [&](const Analysis& code) -> Result<void> {
    regressions = findRegressions(code.tree, code.grouping, diff.noise);
    return {};
  });
  return regressions;
}

} // namespace flamelet
