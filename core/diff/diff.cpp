#include "diff/diff.h"

#include "diff/dispersion.h"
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
  const Comparison sides = result.query.comparison.value_or(Comparison{});
  if (comparesSpans(result.query)) return {.base = sides.base.spans->spans, .next = sides.next.spans->spans};
  if (hasRanges(result.query)) {
    return {.base = lengthInRange(result, base, sides.base), .next = lengthInRange(result, result.metric, sides.next)};
  }
  return {.base = static_cast<double>(recordingsOf(profile, base).size()),
          .next = static_cast<double>(recordingsOf(profile, result.metric).size())};
}

// True if a rate is for a request, a span or a second of a range, and not for a second of recording.
bool isPerItem(const QueryResult& result) {
  return result.profile->isOfSpans() || hasRanges(result.query) || comparesSpans(result.query);
}

// With nothing to estimate a scale from, each recording is taken for the same work.
ScaleKind unestimatedScale(const QueryResult& result, BaseAndNew extents) {
  if (isPerItem(result)) return ScaleKind::Rate;
  return extents.base == extents.next ? ScaleKind::None : ScaleKind::SameWork;
}

Result<void> scaleByDuration(const QueryResult& result, const Metric& base, NoiseModel& noise) {
  const Profile& profile = *result.profile;
  const std::optional<int64_t> before = statedDuration(profile, recordingsOf(profile, base));
  const std::optional<int64_t> after = statedDuration(profile, recordingsOf(profile, result.metric));
  if (!before || !after)
    return badRequest("The scale \"rate\" needs to know how long each recording ran, and these files do not say.");
  noise.scale = static_cast<double>(*after) / static_cast<double>(*before);
  return {};
}

// Returns false if the sides share too few functions.
bool scaleByUnchangedCode(const QueryResult& result, Diff& diff) {
  std::optional<TypicalScale> typical =
      typicalScale(result.tree, result.grouping.names.size(), diff.noise.valuePerSample, diff.expectedScale);
  if (!typical) return false;
  if (typical->other && diff.scaleKind == ScaleKind::OtherTypical) {
    std::swap(typical->chosen, *typical->other);
  } else {
    diff.scaleKind = ScaleKind::Typical;
  }
  diff.noise.scale = typical->chosen.scale;
  diff.noise.scaleVariance = typical->chosen.variance;
  diff.otherScale = typical->other.transform([](const Cluster& cluster) { return cluster.scale; });
  return true;
}

Result<void> chooseScale(const QueryResult& result, Diff& diff) {
  using enum ScaleKind;
  if (!result.base || !result.query.comparison) return {};
  const Metric& base = *result.base;
  const Profile& profile = *result.profile;
  const BaseAndNew totals{.base = result.tree.base.total[kRoot<NodeId>], .next = result.tree.total[kRoot<NodeId>]};
  const BaseAndNew counts = extentsOf(result, base);
  const std::optional<ScaleKind> asked = result.query.comparison->scale;
  ScaleKind& kind = diff.scaleKind;
  const bool isOfRequests = profile.isOfSpans() || comparesSpans(result.query);
  kind = asked.value_or(diff.noise.hasCounts() && !comparesSpans(result.query) ? Typical
                                                                               : unestimatedScale(result, counts));
  if (kind == SameWork && isOfRequests) kind = Rate;
  const BaseAndNew sizes = isOfRequests && kind == Rate ? counts : totals;
  if (sizes.base <= 0 || sizes.next <= 0 || counts.base <= 0 || counts.next <= 0) kind = None;
  // It is not refused, because a stored report may ask for it and must still open.
  diff.isRateUnknown = kind == Rate && lacksOwnDurations(result, base);
  if (diff.isRateUnknown) kind = None;
  if (kind == None) return {};

  diff.expectedScale = counts.next / counts.base;
  if ((kind == Typical || kind == OtherTypical) && !scaleByUnchangedCode(result, diff))
    kind = unestimatedScale(result, counts);
  if (kind == Share) diff.noise.scale = totals.next / totals.base;
  if (kind == Rate && !isPerItem(result)) return scaleByDuration(result, base, diff.noise);
  if (kind == Rate) diff.noise.scale = diff.expectedScale;
  if (kind != SameWork) return {};
  // The same work may take ranges of different lengths.
  diff.noise.scale = diff.expectedScale = static_cast<double>(recordingsOf(profile, result.metric).size()) /
                                          static_cast<double>(recordingsOf(profile, base).size());
  diff.unchanged =
      typicalScale(result.tree, result.grouping.names.size(), diff.noise.valuePerSample, diff.expectedScale)
          .transform([](const TypicalScale& typical) { return typical.chosen; });
  return {};
}

// Sums are compared as they are where the user asks for that, and spans have a mean of their own.
BaseAndNew recordingsToAverage(const QueryResult& result, const Metric& base, const Diff& diff) {
  if (comparesSpans(result.query) && diff.scaleKind != ScaleKind::None) return extentsOf(result, base);
  const std::vector<RecordingId> ofBase = recordingsOf(*result.profile, base);
  const std::vector<RecordingId> ofNew = recordingsOf(*result.profile, result.metric);
  const bool areSummed = diff.scaleKind == ScaleKind::None && ofBase.size() != ofNew.size();
  if (result.profile->isOfSpans() || areSummed || ofBase.empty() || ofNew.empty() ||
      std::ranges::find_first_of(ofBase, ofNew) != ofBase.end())
    return {.base = 1, .next = 1};
  return {.base = static_cast<double>(ofBase.size()), .next = static_cast<double>(ofNew.size())};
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
  Diff diff;
  if (isSampled) {
    diff.noise.valuePerSample = {.base = valuePerIndependentSample(result, base),
                                 .next = valuePerIndependentSample(result, result.metric)};
  }
  // The scale is estimated without transforms. After a focus on what grew, it would cancel the growth.
  Query plain = result.query;
  plain.groupByLabel.clear();
  plain.transforms.clear();
  plain.by = GroupBy::Function;
  const Result<void> scaled =
      under(plain, result, patterns, [&](const QueryResult& whole) { return chooseScale(whole, diff); });
  if (!scaled) return std::unexpected(scaled.error());

  diff.recordings = recordingsToAverage(result, base, diff);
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
    return diff.scaleKind == ScaleKind::None || diff.scaleKind == ScaleKind::SameWork ? std::optional(1.0)
                                                                                      : std::nullopt;
  };
  if (isOfSpans) {
    measureRequestSpread(result, base, diff.noise);
  } else if (!comparesSpans(result.query)) {
    measureSpread(result, base, sizeOf, diff.noise);
  }
  return diff;
}

Causes causesOf(const QueryResult& result, const Diff& diff, const PatternCompiler& patterns) {
  // Regressions are found without label frames, so that work which moved between label values is not one.
  Query unlabelled = result.query;
  unlabelled.groupByLabel.clear();
  // The search charges libraries to own code itself, and needs the frames that have no own code above them. But the
  // path of a later transform may depend on their being gone.
  if (!std::ranges::contains(unlabelled.transforms, TransformKind::FocusSubtree, &Transform::kind))
    std::erase_if(unlabelled.transforms, isByOrigin);
  NoiseModel unchanged = diff.noise;
  if (diff.unchanged) {
    unchanged.scale = diff.unchanged->scale;
    unchanged.scaleVariance = diff.unchanged->variance;
  }
  Causes causes;
  // It cannot fail, since the query passed with the label.
  std::ignore = under(unlabelled, result, patterns, [&](const QueryResult& code) -> Result<void> {
    causes = findCauses(code, diff.noise, unchanged);
    return {};
  });
  return causes;
}

} // namespace flamelet
