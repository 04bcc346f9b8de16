#include "screen/span_profile.h"

#include "base/sort.h"
#include "base/units.h"
#include "base/utf8.h"
#include "findings/metric_words.h"
#include "findings/trace_findings.h"
#include "present/profile/source_panel.h"
#include "present/trace/service_table.h"
#include "query/totals.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr size_t kLongestSpanName = 80;

// A value in nanoseconds, if the metric is time on the CPU.
std::optional<double> cpuTimeOf(const Metric& metric, double value) {
  const UnitScale unit = scaleOf(metric.unit);
  const bool isCpuTime = wordsOf(metric).subject == MetricSubject::Cpu && unit.dimension == Dimension::Time;
  return isCpuTime ? std::optional(value * unit.factor) : std::nullopt;
}

// `450 ms of CPU`, `12 MiB of allocated bytes`, `45 samples`
std::string amountText(const Metric& metric, double value) {
  const std::string_view noun = cpuTimeOf(metric, value) ? "CPU" : wordsOf(metric).noun;
  return concat(quantityText(value, metric.unit), scaleOf(metric.unit).dimension == Dimension::Other ? " " : " of ",
                noun);
}

// The nanoseconds between samples, if the metric counts those of a CPU profile that has no times, as JFR's; else 0.
double periodOf(const QueryResult& result) {
  const Recording& first = *result.profile->recordings.begin();
  const auto isAlike = [&](const Recording& one) {
    return one.period == first.period && one.periodType == "cpu" && one.periodUnit == "nanoseconds";
  };
  const bool isKnown = result.metric.name == "samples" && std::ranges::all_of(result.profile->recordings, isAlike);
  return isKnown ? static_cast<double>(first.period.value_or(0)) : 0;
}

Comparison againstPeers(const std::string& id) { return {.base = {.peersOf = id}, .next = {.span = id}}; }

class SpanCodeFinder {
public:
  SpanCodeFinder(QueryCache* cache, const TraceAnalysis* analysis, NodeId node)
      : cache_(*cache), analysis_(*analysis), node_(node),
        name_(shortened(analysis->tree().title(node), kLongestSpanName)) {}

  std::optional<Finding> run(const ViewState& shown) const {
    ViewState state = stateOfSpan(shown, analysis_, node_);
    state.query.by = GroupBy::Function;
    const Result<CachedQuery> alone = cache_.query(state);
    state.query.comparison = againstPeers(std::exchange(state.query.span, std::nullopt).value_or(""));
    const Result<CachedQuery> compared = cache_.query(state);
    if (std::optional<Finding> finding = compared ? fromComparison(*compared->presenter) : std::nullopt) return finding;
    return alone ? fromSpanAlone(*alone->presenter) : std::nullopt;
  }

private:
  std::optional<Finding> fromComparison(const ProfilePresenter& presenter) const {
    // With fewer, the other spans may run a function and have no sample of it.
    constexpr double kLeastSamples = 10;
    const QueryResult& result = presenter.result();
    if (presenter.causes().regressions.empty() || !result.base || !presenter.diff()) return std::nullopt;
    const Cause& cause = presenter.causes().regressions.front();
    const FunctionRow* const row = presenter.rowOf(cause.function);
    if (row == nullptr || cause.depth == 0) return std::nullopt;
    const double peers = presenter.diff()->recordings.base;
    const double usual = result.tree.base.total[kRoot<NodeId>];
    const bool isUnique = row->base.total == 0 && usual >= kLeastSamples * result.metric.valuePerSample;
    Finding finding = findingOf(
        presenter, cause.function, row->total,
        isUnique ? concat(", which other ", name_, " spans do not run")
                 : concat(", against ", presenter.baseFigure(row->base.total).text, " in other ", name_, " spans"));
    finding.detail = trim(concat("The span has ", amountText(result.metric, result.tree.total[kRoot<NodeId>]),
                                 ", against a mean of ", presenter.baseFigure(usual).text, " in ",
                                 countText(static_cast<uint64_t>(peers), "other"), ". ", finding.detail));
    finding.path = presenter.pathOf(std::span(cause.path).first(cause.depth));
    finding.place = sourcePlaceOf(cause.place);
    return finding;
  }

  std::optional<Finding> fromSpanAlone(const ProfilePresenter& presenter) const {
    const FunctionRow* const row = functionToList(presenter, "");
    if (row == nullptr) return std::nullopt;
    const CallTree& tree = presenter.result().tree;
    Finding finding = findingOf(presenter, row->group, row->own == 0 ? row->self : row->own, "");
    finding.detail = trim(concat("The span has ", amountText(presenter.result().metric, tree.total[kRoot<NodeId>]),
                                 " in all. ", finding.detail));
    const auto widthOf = [&](NodeId node) { return tree.group[node] == row->group ? tree.total[node] : -1; };
    finding.path = presenter.pathOf(groupsDownTo(tree, std::ranges::max(tree.parent.ids(), {}, widthOf)));
    return finding;
  }

  Finding findingOf(const ProfilePresenter& presenter, GroupId function, double value, std::string_view ending) const {
    const QueryResult& result = presenter.result();
    const SpanTree& tree = analysis_.tree();
    return {.kind = "span-code",
            .title = concat(name_,
                            tree.isTimed(node_) ? concat(" took ", durationText(tree.times[node_].length()), ';') : ":",
                            ' ', amountText(result.metric, value),
                            scaleOf(result.metric.unit).dimension == Dimension::Other ? " are in " : " is in ",
                            shortNameOf(*result.profile, result.grouping, function), ending),
            .detail = cache_.spanSamples()->caveatOf(tree.span[node_]),
            .share = analysis_.whole() == 0 ? 0 : cpuTimeOf(result.metric, value).value_or(0) / analysis_.whole(),
            .function = std::string(presenter.nameOf(function)),
            .span = analysis_.idOf(node_)};
  }

  QueryCache& cache_;
  const TraceAnalysis& analysis_;
  NodeId node_;
  std::string name_;
};

// The spans of a trace whose own samples are enough to speak of, and a fair part of the request.
std::vector<NodeId> busiestSpans(QueryCache& cache, const TraceAnalysis& analysis, const Metric& metric) {
  constexpr double kLeastSamples = 3;
  constexpr double kLeastShare = 0.1;
  constexpr size_t kMostSpans = 2;
  const SpanTree& tree = analysis.tree();
  const Column<SpanId, double> sums = cache.spanSamples()->ownSums(metric.values);
  double whole = 0;
  for (const NodeId node : parentsFirst(tree.parent)) whole += sums[tree.span[node]];
  std::vector<NodeId> nodes;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const double sum = sums[tree.span[node]];
    if (sum > 0 && sum >= kLeastSamples * metric.valuePerSample && sum >= kLeastShare * whole &&
        cpuTimeOf(metric, sum).value_or(INFINITY) >= kLeastShare * analysis.whole())
      nodes.push_back(node);
  }
  sortStably(nodes, {}, [&](NodeId node) { return -sums[tree.span[node]]; });
  nodes.resize(std::min(nodes.size(), kMostSpans));
  return nodes;
}

} // namespace

ViewState stateOfSpan(const ViewState& state, const TraceAnalysis& analysis, NodeId span) {
  const Query& query = state.query;
  return {.query = {.metric = query.metric,
                    .unit = query.unit,
                    .by = query.by,
                    .span = analysis.idOf(span),
                    .own = query.own},
          .trace = std::string(spellingOf(analysis.traces(), analysis.summary().id)),
          .order = state.order,
          .orientation = state.orientation,
          .coloring = state.coloring};
}

SpanProfileInfo spanProfileOf(QueryCache& cache, const TraceAnalysis& analysis, NodeId span,
                              const ProfilePresenter& presenter, const ViewState& state) {
  const Metric& metric = presenter.result().metric;
  const double value = signedTotal(metric);
  const auto duration = static_cast<double>(analysis.tree().runs(span) ? analysis.tree().times[span].length() : 0);
  SpanProfileInfo info{.span = analysis.idOf(span),
                       .trace = state.trace.value_or(""),
                       .name = analysis.tree().title(span),
                       .amount = value == 0 ? "no samples" : amountText(metric, value),
                       .caveat = cache.spanSamples()->caveatOf(analysis.tree().span[span])};
  const double share = cache.spanSamples()->profiledShareOf(analysis.tree().span[span]);
  const bool isPartly = share > 0 && share < SpanSamples::kWholeSpan;
  const double profiled = isPartly ? std::round(share * duration) : duration;
  const std::optional<double> measured = cpuTimeOf(metric, value);
  if (const double cpu = measured.value_or(value * periodOf(presenter.result())); cpu > 0 && profiled > 0) {
    info.amount = concat(measured ? presenter.text(value) : concat(info.amount, ", about ", quantityText(cpu, "ns")),
                         " on the CPU, ", percentText(cpu / profiled), isPartly ? " of the " : " of its ",
                         quantityText(profiled, "ns"), isPartly ? " that were profiled" : "");
  }
  const double peers = value == 0 ? 0 : cache.spanSamples()->ofPeers(analysis.tree().span[span]).spans;
  if (peers > 0) {
    info.peers = countText(static_cast<uint64_t>(peers), "other");
    info.compare = againstPeers(info.span);
  }
  return info;
}

std::vector<Finding> findingsWithCode(QueryCache& cache, TraceAnalysis& analysis, const ViewState& state) {
  std::vector<Finding> findings = findingsOfTrace(analysis);
  if (cache.spanSamples() == nullptr || cache.spanSamples()->isServiceUnknown()) return findings;
  const Result<const Metric*> metric = findMetric(cache.profileFor({}), state.query.metric);
  // They come after what is wrong with the trace itself.
  auto place = std::ranges::find_if(findings, [](const Finding& one) { return one.share > 0; }) - findings.begin();
  for (const NodeId node : metric ? busiestSpans(cache, analysis, **metric) : std::vector<NodeId>()) {
    // A span's samples include its descendants', so two spans may name the same code.
    if (std::optional<Finding> finding = SpanCodeFinder(&cache, &analysis, node).run(state);
        finding && !std::ranges::contains(findings, finding->function, &Finding::function))
      findings.insert(findings.begin() + place++, *std::move(finding));
  }
  return findings;
}

std::vector<ExampleSpan> spansThatRan(QueryCache& cache, const ProfilePresenter& presenter, GroupId function) {
  constexpr size_t kMostSpans = 8;
  const QueryResult& result = presenter.result();
  const SpanForest& forest = cache.traces()->forest();
  const Column<SpanId, double> sums = cache.spanSamples()->ownSums(metricUnder(result, result.metric, function).values);
  std::vector<SpanId> spans;
  std::ranges::copy_if(sums.ids(), std::back_inserter(spans), [&](SpanId span) { return sums[span] > 0; });
  sortStably(spans, {}, [&](SpanId span) { return -sums[span]; });
  std::vector<ExampleSpan> examples;
  for (const SpanId span : spans | std::views::take(kMostSpans)) {
    const std::optional<int64_t> duration = durationOf(*forest.traces, span);
    examples.push_back(
        {.label = shortened(frameNameOf(*forest.traces, span), kLongestSpanName),
         .duration = concat(cache.spanSamples()->caveatOf(span).empty() ? "" : "about ", presenter.text(sums[span]),
                            duration ? concat(" in ", durationText(*duration)) : ""),
         .isError = forest.traces->spans.isError[span] != 0,
         .link = linkTo(forest, span)});
  }
  return examples;
}

} // namespace flamelet
