#include "screen/profile_screen.h"

#include "present/profile/diff_text.h"
#include "present/profile/flame_chart.h"
#include "present/profile/pane_specs.h"
#include "present/profile/profile_facts.h"
#include "query/totals.h"
#include "screen/span_profile.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// Side by side, a selected frame gets one card with the figures of both sides, whichever pane it was chosen in.
void joinSelections(PaneInfo& base, PaneInfo& next) {
  if (!base.selection && !next.selection) return;
  SelectionInfo joined{.card = (next.selection ? next.selection : base.selection).value_or(SelectionInfo{}).card};
  joined.card.measures.clear();
  joined.card.sections.clear();
  for (const auto& [pane, role] : {std::pair(&base, PaneRole::BaseSide), std::pair(&next, PaneRole::NewSide)}) {
    const Card absent{.measures = {{.label = std::string(titleOf(role)), .figure = {.text = "no samples"}}}};
    const Card own = pane->selection.value_or(SelectionInfo{.card = absent}).card;
    std::ranges::copy(own.measures, std::back_inserter(joined.card.measures));
    std::ranges::copy(own.sections, std::back_inserter(joined.card.sections));
  }
  for (PaneInfo* const pane : {&base, &next}) {
    joined.place = pane->selection.value_or(SelectionInfo{}).place;
    joined.chain = pane->selection.value_or(SelectionInfo{}).chain;
    pane->selection = joined;
  }
}

} // namespace

Result<Applied> ProfileScreen::apply(ViewState state) {
  if (!query_.isFor(state)) {
    Result<CachedQuery> query = cache_->query(state);
    if (!query) return std::unexpected(query.error());
    clearPanes();
    specs_.clear();
    findings_.reset();
    timelineLayers_.reset();
    query_ = *std::move(query);
    metricTotals_ = metricTotals();
  }
  if (state.coloring != this->state().coloring) timelineLayers_.reset();
  presenter().setColoring(state.coloring);
  if (std::vector<PaneSpec> specs = paneSpecsFor(presenter(), state); specs != specs_) buildPanes(std::move(specs));

  Applied applied = applyToPanes(std::move(state), cache_->patterns());
  applied.metrics = metricTotals_;
  if (const std::optional<Diff>& diff = presenter().diff()) applied.scaleLine = scaleLine(presenter(), *diff);
  if (roleOf(0) == PaneRole::NewSide && this->state().selection.frame)
    joinSelections(applied.panes[1], applied.panes[0]);
  if (presenter().result().metric.isTreeEstimated)
    applied.panes[0].notice = trim(concat(applied.panes[0].notice, ' ', kEstimatedPaths));
  if (const std::optional<Finding> caveat = spanCaveat(presenter().result().query))
    applied.panes[0].notice = trim(concat(applied.panes[0].notice, ' ', caveat->detail));
  if (addsSides()) {
    std::string& notice = applied.panes[0].notice;
    notice = trim(concat("The files hold a base and a new side, and these figures add them together. ", notice));
  }
  return applied;
}

void ProfileScreen::buildPanes(std::vector<PaneSpec> specs) {
  clearPanes();
  specs_ = std::move(specs);
  if (roleOf(0) == PaneRole::InTime) {
    auto chart = std::make_unique<FlameChart>(&presenter());
    flameGraph_ = &chart->flame();
    return addPane(std::move(chart));
  }
  for (const PaneSpec& spec : specs_) {
    auto graph = std::make_unique<FlameGraph>(&presenter(), spec);
    if (paneCount() == 0) flameGraph_ = graph.get();
    addPane(std::move(graph));
  }
}

std::optional<std::vector<MetricTotal>> ProfileScreen::metricTotals() const {
  const QueryResult& result = presenter().result();
  const std::optional<Comparison>& sides = result.query.comparison;
  // The picker has no totals for spans, and is hidden if the sides are metrics.
  const bool isOfPart = cache_->sides() || !result.query.files.empty() || result.query.span;
  if (query_.aggregated || (sides ? sides->next.metric.has_value() : !isOfPart)) return std::nullopt;
  const std::optional<Diff>& diff = presenter().diff();
  const BaseAndNew counts = diff ? diff->recordings : BaseAndNew{};
  std::vector<MetricTotal> totals;
  for (const Metric& metric : result.profile->metrics) {
    const auto totalOf = [&](const Side& side, const Metric& shown, double count) {
      const std::string unit = metric.isUnitAssumed ? result.query.unit.value_or(metric.unit) : metric.unit;
      const bool isShown = shown.name == metric.name;
      return quantityText(
          (isShown ? signedTotal(shown) : totalOfSide(result, side, metric, cache_->patterns())) / count, unit);
    };
    totals.push_back({.name = metric.name,
                      .total = sides && result.base ? bothSidesText(totalOf(sides->base, *result.base, counts.base),
                                                                    totalOf(sides->next, result.metric, counts.next))
                                                    : totalOf({}, result.metric, 1)});
  }
  return totals;
}

std::optional<TablePage> ProfileScreen::table(TableKind kind, size_t first, size_t count) {
  if (kind != TableKind::Functions && kind != TableKind::Tree) return std::nullopt;
  return pane().source().table(pane().queryFor(kind, first, count));
}

std::vector<FindingReply> ProfileScreen::findings() {
  if (!findings_) findings_ = repliesFor(findingsIn(presenter()));
  return *findings_;
}

LabelPage ProfileScreen::labels(std::string_view filter, size_t firstKey) const {
  return labelPanel(presenter(), state().selection.name(), filter, firstKey);
}

std::optional<TimelineStrip> ProfileScreen::timeline() {
  return timelineStrip(presenter(), state().selection.name(), timelineLayers_);
}

std::optional<SeriesChart> ProfileScreen::series() const {
  return cache_->isSeries() ? std::optional(seriesChartOf(presenter(), state().stackBy)) : std::nullopt;
}

std::optional<SourcePanel> ProfileScreen::source(std::span<const SuppliedSource> supplied) const {
  const FunctionRow* const row = query_.aggregated ? nullptr : functionToList(presenter(), state().selection.name());
  return row == nullptr ? std::nullopt : std::optional(sourcePanelOf(presenter(), row->group, supplied));
}

std::vector<ExampleSpan> ProfileScreen::examples(std::string_view function) {
  const QueryResult& result = presenter().result();
  const GroupId group = result.grouping.find(function.empty() ? state().selection.name() : std::string(function));
  if (cache_->spanSamples() != nullptr) return spansThatRan(*cache_, presenter(), group);
  if (!query_.aggregated) return {};
  const Column<StackId, NodeId>* const nodeOfStack = flameGraph_->nodeOfStack();
  const NodeId node = function.empty() ? pane().selected() : kNone<NodeId>;
  return exampleSpans(
      cache_->traces()->forest(), *query_.aggregated, result,
      [&](StackId stack) {
        return nodeOfStack != nullptr && node != kNone<NodeId> ? (*nodeOfStack)[stack] == node
                                                               : result.stacks.group[stack] == group;
      },
      !function.empty());
}

} // namespace flamelet
