#include "query/query_result.h"

#include "base/text.h"
#include "base/units.h"
#include "query/search.h"
#include "query/selector.h"
#include "query/totals.h"

namespace flamelet {
namespace {

// True if a clause of the selector requires the label that `pprof -diff_base` puts on its base.
bool asksForPprofBase(const Profile& profile, const Query& query, const PatternCompiler& patterns) {
  return std::ranges::any_of(clausesOf(query.selector), [&](const Clause& clause) {
    if (clause.key != kPprofBaseKey) return false;
    const auto passes = matchLabelSets(profile, {.clauses = {clause}}, patterns);
    return passes && (*passes)[kRoot<LabelSetId>] == 0;
  });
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

Result<Metric> selectSamples(const Profile& profile, const Query& query, const Side& side,
                             const PatternCompiler& patterns, SampleFlags& isChosen) {
  std::optional<std::string> name = side.metric ? side.metric : query.metric;
  for (const std::string& text : {query.selector, side.selector}) {
    if (std::string own = parseSelector(text).value_or(Selector{}).metric; !own.empty()) name = std::move(own);
  }
  Result<SampleFlags> chosen = samplesOf(profile, side, query.selector, patterns);
  const Result<const Metric*> source = findMetric(profile, name);
  if (!chosen || !source) return std::unexpected(chosen ? source.error() : chosen.error());
  isChosen = *std::move(chosen);
  const auto inFiles = recordingsNamed(profile, query.files);
  if (!inFiles) return std::unexpected(inFiles.error());
  if (!query.files.empty()) {
    for (const SampleId sample : isChosen.ids()) isChosen[sample] &= (*inFiles)[profile.samples.recording[sample]];
  }
  for (const SpanFilter* const filter : {query.spans.get(), side.spans.get()}) {
    if (filter == nullptr) continue;
    for (const SampleId sample : isChosen.ids()) isChosen[sample] &= filter->isChosen[sample];
  }

  // Without a filter the values are shared with the profile, so a caller that changes them must copy them first.
  const bool isUnchanged =
      !isFiltered(query) && !query.comparison && !side.range && !std::ranges::contains(isChosen, 0);
  const auto& [metricName, unit, kind, valuePerSample, values, isUnitAssumed, isTreeEstimated] = **source;
  Metric metric{
      metricName,    unit,           kind, valuePerSample, isUnchanged ? values.alias() : SampleValues(values),
      isUnitAssumed, isTreeEstimated};
  for (const SampleId sample : metric.values.ids()) {
    if (isChosen[sample] == 0) metric.values[sample] = 0;
  }
  if (query.comparison || asksForPprofBase(profile, query, patterns)) restoreBaseSigns(profile, metric, patterns);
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

Result<void> selectBase(QueryResult& result, const Side& side, const PatternCompiler& patterns) {
  Result<Metric> base = selectSamples(*result.profile, result.query, side, patterns, result.isInBase);
  if (!base) return std::unexpected(base.error());
  const std::optional<double> factor = conversionFactor(base->unit, result.metric.unit);
  if (!factor) {
    return badRequest(concat("The sides cannot be compared: ", base->name, " is in ", base->unit, ", but ",
                             result.metric.name, " is in ", result.metric.unit, "."));
  }
  for (double& value : base->values) value *= *factor;
  base->valuePerSample *= *factor;
  base->unit = result.metric.unit;
  result.base = *std::move(base);
  return {};
}

// When grouping by file or package, calls within one group are merged, or they would stack up under one name.
bool joinsCalls(const Grouping& grouping) { return grouping.by >= GroupBy::File; }

// Finds the grouping that a transform was made under, if it names a group that the current grouping lacks.
std::optional<Grouping> otherGroupingFor(const Transform& transform, const Profile& profile, const Grouping& current) {
  // One file or package may have functions of several origins.
  if (isByOrigin(transform) && joinsCalls(current)) return groupFrames(profile, GroupBy::Function);
  const auto hasNames = [&](const Grouping& grouping) {
    const auto has = [&](const std::string& name) { return grouping.find(name) != kNone<GroupId>; };
    return has(transform.function) && std::ranges::all_of(transform.frame, has);
  };
  if (hasNames(current)) return std::nullopt;
  for (const GroupBy by : {GroupBy::Function, GroupBy::Raw, GroupBy::Line, GroupBy::File, GroupBy::Package}) {
    if (Grouping other = groupFrames(profile, by); hasNames(other)) return other;
  }
  if (Grouping other = groupNamesakes(profile); hasNames(other)) return other;
  return std::nullopt;
}

Result<Matcher> compileTarget(const std::string& pattern, const PatternCompiler& patterns) {
  Result<Matcher> matcher = compileSearch(pattern, patterns);
  if (matcher) return matcher;
  return badRequest(concat("The pattern ", excerpt(pattern), " is not valid: ", matcher.error().message));
}

Result<GroupFlags> targetsOf(const Transform& transform, const Profile& profile, const Grouping& grouping,
                             const PatternCompiler& patterns) {
  if (!transform.pattern.empty()) {
    return compileTarget(transform.pattern, patterns).transform([&](const Matcher& matcher) {
      return matchGroups(profile, grouping, matcher);
    });
  }
  GroupFlags isTarget(grouping.names.size());
  if (const GroupId group = grouping.find(transform.function); group != kNone<GroupId>) isTarget[group] = 1;
  return isTarget;
}

StackTree mergedByOrigin(const StackTree& stacks, const Grouping& grouping, const Origins& origins,
                         TransformKind kind) {
  GroupFlags isMerged;
  for (const GroupId group : grouping.names.ids()) {
    const Origin origin = origins.of(group);
    const bool isStandard = origin == Origin::Runtime || origin == Origin::Kernel;
    isMerged.add(isStandard || (kind == TransformKind::OnlyOwnCode && origin != Origin::Own) ? 1 : 0);
  }
  return mergeIntoCallers(stacks, isMerged);
}

Result<StackTree> transformed(const StackTree& stacks, const Profile& profile, const Grouping& grouping,
                              const Transform& transform, const OwnPatterns& own, const PatternCompiler& patterns) {
  if (isByOrigin(transform)) return mergedByOrigin(stacks, grouping, Origins(profile, grouping, own), transform.kind);
  if (transform.kind == TransformKind::CollapseRecursion) return collapseRecursion(stacks);
  if (transform.kind == TransformKind::Focus) return focusOnFunction(stacks, grouping.find(transform.function));
  if (transform.kind == TransformKind::FocusSubtree) {
    std::vector<GroupId> path(transform.frame.size());
    std::ranges::transform(transform.frame, path.begin(), [&](const std::string& name) { return grouping.find(name); });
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

Result<std::shared_ptr<const TransformedStacks>> stacksFor(const Profile& profile, const Query& query,
                                                           const PatternCompiler& patterns) {
  auto result = std::make_shared<TransformedStacks>();
  auto& [grouping, stacks, own, origins] = *result;
  for (const std::string& pattern : query.own) {
    if (pattern.empty()) return badRequest("A pattern for own code cannot be empty.");
    Result<Matcher> matcher = compileTarget(pattern, patterns);
    if (!matcher) return std::unexpected(matcher.error());
    own.push_back(*std::move(matcher));
  }
  grouping = groupFrames(profile, query.by);
  stacks = stacksOf(profile, grouping);
  for (const Transform& transform : query.transforms) {
    const std::optional<Grouping> other = otherGroupingFor(transform, profile, grouping);
    if (other) regroup(stacks, *other);
    Result<StackTree> next = transformed(stacks, profile, other ? *other : grouping, transform, own, patterns);
    if (!next) return std::unexpected(next.error());
    stacks = *std::move(next);
    if (other) regroup(stacks, grouping);
  }
  if (joinsCalls(grouping)) stacks = collapseRecursion(stacks);
  if (query.groupByLabel.empty()) return result;
  const auto exists = matchLabelSets(profile, {.clauses = {{.key = query.groupByLabel}}}, patterns);
  if (!exists) return badRequest(exists.error().message);
  stacks = rootByLabel(stacks, profile, query.groupByLabel, grouping);
  return result;
}

void zeroDropped(Metric& metric, const StackTree& stacks) {
  if (!std::ranges::contains(stacks.ofSample, kNone<StackId>)) return;
  metric.values = SampleValues(metric.values); // they may be the profile's own
  for (const SampleId sample : metric.values.ids()) {
    if (stacks.ofSample[sample] == kNone<StackId>) metric.values[sample] = 0;
  }
}

} // namespace

Result<Column<RecordingId, uint8_t>> recordingsNamed(const Profile& profile, const std::vector<std::string>& files) {
  StringPool names;
  for (const std::string& file : files) names.intern(file);
  Column<StringId, uint8_t> isOpen(names.size());
  Column<RecordingId, uint8_t> isChosen;
  for (const Recording& recording : profile.recordings) {
    const StringId name = names.find(recording.name);
    if (name != kNone<StringId>) isOpen[name] = 1;
    isChosen.add(files.empty() || name != kNone<StringId> ? 1 : 0);
  }
  for (const std::string& file : files) {
    if (isOpen[names.find(file)] == 0) return badRequest(concat("The file ", excerpt(file), " is not open."));
  }
  return isChosen;
}

Result<SampleFlags> samplesOf(const Profile& profile, const Side& side, std::string_view selector,
                              const PatternCompiler& patterns) {
  const auto common = labelSetsPassing(profile, selector, patterns);
  const auto own = labelSetsPassing(profile, side.selector, patterns);
  if (!common || !own) return std::unexpected(common ? own.error() : common.error());
  return recordingsNamed(profile, side.files).transform([&](const Column<RecordingId, uint8_t>& recordings) {
    SampleFlags isChosen(profile.samples.stack.size());
    for (const SampleId sample : isChosen.ids()) {
      const LabelSetId labels = profile.samples.labels[sample];
      isChosen[sample] = (*common)[labels] & (*own)[labels] & recordings[profile.samples.recording[sample]];
    }
    return isChosen;
  });
}

Result<QueryResult> runQuery(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                             const QueryResult* earlier) {
  SampleFlags isChosen;
  Result<Metric> metric =
      selectSamples(profile, query, query.comparison ? query.comparison->next : Side{}, patterns, isChosen);
  if (!metric) return std::unexpected(metric.error());
  const bool hasSameStacks = earlier != nullptr && earlier->query.by == query.by &&
                             earlier->query.transforms == query.transforms &&
                             earlier->query.groupByLabel == query.groupByLabel && earlier->query.own == query.own;
  const Result<std::shared_ptr<const TransformedStacks>> stacks =
      hasSameStacks ? earlier->transformed : stacksFor(profile, query, patterns);
  if (!stacks) return std::unexpected(stacks.error());
  QueryResult result{.profile = &profile,
                     .query = query,
                     .transformed = *stacks,
                     .metric = *std::move(metric),
                     .isChosen = std::move(isChosen),
                     .isPprofBase = !query.comparison && asksForPprofBase(profile, query, patterns)};
  const Result<void> selected =
      query.comparison ? selectBase(result, query.comparison->base, patterns) : Result<void>();
  return selected.transform([&] {
    zeroDropped(result.metric, result.stacks);
    if (result.base) zeroDropped(*result.base, result.stacks);
    const SampleValues* const base = result.base ? &result.base->values : nullptr;
    result.tree = hasSameStacks ? withOtherValues(earlier->tree, profile, result.stacks, result.metric.values, base)
                                : buildCallTree(profile, result.stacks, result.metric.values, base);
    return std::move(result);
  });
}

Metric metricAtAllTimes(const QueryResult& result, Side side, const PatternCompiler& patterns) {
  Query query = result.query;
  query.range = side.range = std::nullopt;
  SampleFlags isChosen;
  Metric metric = selectSamples(*result.profile, query, side, patterns, isChosen).value_or(result.metric);
  zeroDropped(metric, result.stacks);
  return metric;
}

Metric metricOfAllRecordings(const QueryResult& result, const PatternCompiler& patterns) {
  Query query = result.query;
  query.files.clear();
  SampleFlags isChosen;
  Metric metric =
      selectSamples(*result.profile, query, {.metric = result.metric.name}, patterns, isChosen).value_or(result.metric);
  zeroDropped(metric, result.stacks);
  return metric;
}

Metric metricUnder(const QueryResult& result, Metric metric, GroupId function) {
  zeroDropped(metric, focusOnFunction(result.stacks, function));
  return metric;
}

double totalOfSide(const QueryResult& result, const Side& side, const Metric& metric, const PatternCompiler& patterns) {
  // A selector may start with a metric's name, which would win over the one that is asked for.
  const auto withoutMetric = [](std::string_view text) { return textOf(Selector{.clauses = clausesOf(text)}); };
  Query query = result.query;
  query.selector = withoutMetric(query.selector);
  Side withMetric = side;
  withMetric.metric = metric.name;
  withMetric.selector = withoutMetric(side.selector);
  SampleFlags isChosen;
  Result<Metric> values = selectSamples(*result.profile, query, withMetric, patterns, isChosen);
  if (!values) return 0;
  zeroDropped(*values, result.stacks);
  return signedTotal(*values);
}

} // namespace flamelet
