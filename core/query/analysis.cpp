#include "query/analysis.h"

#include "base/text.h"
#include "base/units.h"
#include "query/search.h"
#include "query/selector.h"
#include "query/totals.h"

namespace flamelet {
namespace {

bool hasBaseSamples(const Profile& profile) {
  return std::ranges::any_of(profile.labels,
                             [&](const Label& label) { return profile.strings[label.key] == kPprofBaseKey; });
}

Result<Column<RecordingId, uint8_t>> chosenRecordings(const Profile& profile, const std::vector<std::string>& files) {
  Column<RecordingId, uint8_t> isChosen(profile.recordings.size(), files.empty() ? 1 : 0);
  for (const std::string& file : files) {
    const auto found = std::ranges::find(profile.recordings, file, &Recording::name);
    if (found == profile.recordings.end()) return badRequest(concat("The file ", excerpt(file), " is not open."));
    isChosen[idAt<RecordingId>(found - profile.recordings.begin())] = 1;
  }
  return isChosen;
}

Result<Metric> selectSamples(const Profile& profile, const Query& query, const Side& side,
                             const PatternCompiler& patterns, SampleFlags& isChosen) {
  std::optional<std::string> name = side.metric ? side.metric : query.metric;
  std::vector<Column<LabelSetId, uint8_t>> filters;
  for (const std::string& text : {query.selector, side.selector}) {
    Result<Column<LabelSetId, uint8_t>> filter = labelSetsPassing(profile, text, patterns);
    if (!filter) return std::unexpected(filter.error());
    filters.push_back(*std::move(filter));
    if (std::string own = parseSelector(text).value_or(Selector{}).metric; !own.empty()) name = std::move(own);
  }
  const Result<const Metric*> source = findMetric(profile, name);
  const Result<Column<RecordingId, uint8_t>> recordings = chosenRecordings(profile, side.files);
  if (!source || !recordings) return std::unexpected(source ? recordings.error() : source.error());

  Metric metric = **source;
  for (const SampleId sample : metric.values.ids()) {
    const LabelSetId labels = profile.samples.labels[sample];
    isChosen.add(filters[0][labels] & filters[1][labels] & (*recordings)[profile.samples.recording[sample]]);
    if (isChosen[sample] == 0) metric.values[sample] = 0;
  }
  if (query.range || side.range) {
    if (profile.chronology == Chronology::None)
      return badRequest("A range needs samples that have times or an order, and these have neither.");
    TimeAxis(profile, query.unit).keepOnly(commonRange(query.range, side.range), metric);
  }
  if (query.unit && metric.isUnitAssumed) {
    metric.unit = *query.unit;
    metric.kind = MetricKind::Unknown;
    metric.valuePerSample = 0;
  }
  return metric;
}

// `pprof -diff_base` stores its base negated.
void restoreBaseSigns(const Profile& profile, Metric& metric, const PatternCompiler& patterns) {
  const auto isBase =
      matchLabelSets(profile, {.clauses = {{.key = std::string(kPprofBaseKey), .value = "true"}}}, patterns);
  if (!isBase) return;
  for (const SampleId sample : metric.values.ids()) {
    if ((*isBase)[profile.samples.labels[sample]] != 0) metric.values[sample] = 0 - metric.values[sample];
  }
}

Result<void> selectBase(Analysis& analysis, const Side& side, const PatternCompiler& patterns) {
  Result<Metric> base = selectSamples(*analysis.profile, analysis.query, side, patterns, analysis.isInBase);
  if (!base) return std::unexpected(base.error());
  const std::optional<double> factor = conversionFactor(base->unit, analysis.metric.unit);
  if (!factor) {
    return badRequest(concat("The sides cannot be compared: ", base->name, " is in ", base->unit, ", but ",
                             analysis.metric.name, " is in ", analysis.metric.unit, "."));
  }
  for (double& value : base->values) value *= *factor;
  base->valuePerSample *= *factor;
  base->unit = analysis.metric.unit;
  restoreBaseSigns(*analysis.profile, *base, patterns);
  restoreBaseSigns(*analysis.profile, analysis.metric, patterns);
  analysis.base = *std::move(base);
  return {};
}

// Calls within one file or package would otherwise make towers of one name.
bool joinsCalls(const Grouping& grouping) { return grouping.by >= GroupBy::File; }

// A transform that was made under another grouping names something that only that grouping has.
std::optional<Grouping> otherGroupingFor(const Transform& transform, const Profile& profile, const Grouping& current) {
  const auto hasNames = [&](const Grouping& grouping) {
    const auto has = [&](const std::string& name) { return grouping.names.find(name) != kNone<GroupId>; };
    return has(transform.function) && std::ranges::all_of(transform.path, has);
  };
  if (hasNames(current)) return std::nullopt;
  for (const GroupBy by : {GroupBy::Function, GroupBy::Raw, GroupBy::Line, GroupBy::File, GroupBy::Package}) {
    if (Grouping other = groupFrames(profile, by); hasNames(other)) return other;
  }
  return std::nullopt;
}

Result<GroupFlags> targetsOf(const Transform& transform, const Profile& profile, const Grouping& grouping,
                             const PatternCompiler& patterns) {
  if (!transform.pattern.empty()) {
    const Result<Matcher> matcher = compileSearch(transform.pattern, patterns);
    if (!matcher)
      return badRequest(concat("The pattern ", excerpt(transform.pattern), " is not valid: ", matcher.error().message));
    return matchGroups(profile, grouping, *matcher);
  }
  GroupFlags isTarget(grouping.names.size());
  if (transform.kind == TransformKind::HideStandardLibrary) {
    for (const GroupId group : isTarget.ids()) isTarget[group] = isStandardGroup(profile, grouping, group) ? 1 : 0;
  } else if (const GroupId group = grouping.names.find(transform.function); group != kNone<GroupId>) {
    isTarget[group] = 1;
  }
  return isTarget;
}

Result<StackTree> transformed(const StackTree& stacks, const Profile& profile, const Grouping& grouping,
                              const Transform& transform, const PatternCompiler& patterns) {
  const StringPool& names = grouping.names;
  if (transform.kind == TransformKind::CollapseRecursion) return collapseRecursion(stacks);
  if (transform.kind == TransformKind::Focus) return focusOnFunction(stacks, names.find(transform.function));
  if (transform.kind == TransformKind::FocusSubtree) {
    std::vector<GroupId> path(transform.path.size());
    std::ranges::transform(transform.path, path.begin(), [&](const std::string& name) { return names.find(name); });
    return focusOnSubtree(joinsCalls(grouping) ? collapseRecursion(stacks) : stacks, path);
  }
  return targetsOf(transform, profile, grouping, patterns).transform([&](GroupFlags&& targets) {
    if (transform.kind == TransformKind::Drop) return dropStacksWith(stacks, targets);
    if (transform.kind == TransformKind::Keep) {
      for (uint8_t& flag : targets) flag ^= 1U;
    }
    return mergeIntoCallers(stacks, targets);
  });
}

Result<std::shared_ptr<const Shape>> shapeFor(const Profile& profile, const Query& query,
                                              const PatternCompiler& patterns) {
  auto shape = std::make_shared<Shape>();
  auto& [grouping, stacks] = *shape;
  grouping = groupFrames(profile, query.by);
  stacks = stacksOf(profile, grouping);
  for (const Transform& transform : query.transforms) {
    const std::optional<Grouping> other = otherGroupingFor(transform, profile, grouping);
    if (other) regroup(stacks, *other);
    Result<StackTree> next = transformed(stacks, profile, other ? *other : grouping, transform, patterns);
    if (!next) return std::unexpected(next.error());
    stacks = *std::move(next);
    if (other) regroup(stacks, grouping);
  }
  if (joinsCalls(grouping)) stacks = collapseRecursion(stacks);
  if (query.groupByLabel.empty()) return shape;
  const auto exists = matchLabelSets(profile, {.clauses = {{.key = query.groupByLabel}}}, patterns);
  if (!exists) return badRequest(exists.error().message);
  stacks = rootByLabel(stacks, profile, query.groupByLabel, grouping);
  return shape;
}

void zeroDropped(Metric& metric, const StackTree& stacks) {
  for (const SampleId sample : metric.values.ids()) {
    if (stacks.ofSample[sample] == kNone<StackId>) metric.values[sample] = 0;
  }
}

} // namespace

Result<Analysis> analyse(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                         const Analysis* earlier) {
  SampleFlags isChosen;
  Result<Metric> metric =
      selectSamples(profile, query, query.comparison ? query.comparison->next : Side{}, patterns, isChosen);
  if (!metric) return std::unexpected(metric.error());
  const bool hasSameShape = earlier != nullptr && earlier->query.by == query.by &&
                            earlier->query.transforms == query.transforms &&
                            earlier->query.groupByLabel == query.groupByLabel;
  const Result<std::shared_ptr<const Shape>> shape = hasSameShape ? earlier->shape : shapeFor(profile, query, patterns);
  if (!shape) return std::unexpected(shape.error());
  Analysis analysis{.profile = &profile,
                    .query = query,
                    .shape = *shape,
                    .metric = *std::move(metric),
                    .isChosen = std::move(isChosen)};
  const Result<void> selected =
      query.comparison ? selectBase(analysis, query.comparison->base, patterns) : Result<void>();
  return selected.transform([&] {
    zeroDropped(analysis.metric, analysis.stacks);
    if (analysis.base) zeroDropped(*analysis.base, analysis.stacks);
    const SampleValues* const base = analysis.base ? &analysis.base->values : nullptr;
    analysis.tree = hasSameShape
                        ? withOtherValues(earlier->tree, profile, analysis.stacks, analysis.metric.values, base)
                        : buildCallTree(profile, analysis.stacks, analysis.metric.values, base);
    return std::move(analysis);
  });
}

Metric metricAtAllTimes(const Analysis& analysis, Side side, const PatternCompiler& patterns) {
  Query query = analysis.query;
  query.range = side.range = std::nullopt;
  SampleFlags isChosen;
  Metric metric = selectSamples(*analysis.profile, query, side, patterns, isChosen).value_or(analysis.metric);
  zeroDropped(metric, analysis.stacks);
  return metric;
}

Metric metricUnder(const Analysis& analysis, Metric metric, GroupId function) {
  zeroDropped(metric, focusOnFunction(analysis.stacks, function));
  return metric;
}

std::optional<Comparison> comparisonWithin(const Profile& profile) {
  if (hasBaseSamples(profile))
    return Comparison{.base = {.selector = concat(kPprofBaseKey, "=\"true\"")},
                      .next = {.selector = concat(kPprofBaseKey, "=\"\"")}};
  const auto& metrics = profile.metrics;
  if (metrics.size() != 2 || metrics[0].name != "before" || metrics[1].name != "after") return std::nullopt;
  return Comparison{.base = {.metric = "before"}, .next = {.metric = "after"}};
}

GroupFlags matchGroups(const Profile& profile, const Grouping& grouping, const Matcher& matches) {
  GroupFlags isMatch(grouping.names.size());
  for (const GroupId group : idRange<GroupId>(1, isMatch.size()))
    isMatch[group] = matches(grouping.names[group]) ? 1 : 0;
  if (grouping.by >= GroupBy::File) return isMatch;
  for (const FrameId frame : grouping.renamed) {
    uint8_t& flag = isMatch[grouping.groupOfFrame[frame]];
    if (flag == 0 && matches(storedNameOf(profile, frame))) flag = 1;
  }
  return isMatch;
}

} // namespace flamelet
