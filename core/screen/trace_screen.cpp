#include "screen/trace_screen.h"

#include "present/profile/flame_graph.h"
#include "screen/span_profile.h"

namespace flamelet {

Result<Applied> TraceScreen::apply(ViewState state) {
  const Result<TraceId> trace = traces_->find(state.trace);
  if (!trace) return std::unexpected(trace.error());
  // With a profile, a comparison is of that, and says nothing of which traces to list.
  if (cache_->hasProfile()) state.query.comparison.reset();
  return buildList(state).transform([&] {
    buildTimeline(*trace, state);
    if (cache_->hasProfile() && state.query != this->state().query) findings_.reset();
    const bool isList = infoOf(state.view).subject == Subject::List;
    addsSides_ = isList && sides_ && listsBothSides(*traces_, state, *sides_, *patterns_);
    Applied applied = applyToPanes(std::move(state), *patterns_);
    const ViewKind view = this->state().view;
    if (cache_->spanSamples() != nullptr && (view == ViewKind::Time || view == ViewKind::Waterfall))
      addSpanProfile(applied);
    return applied;
  });
}

// It is of the selected span, or else of the outermost one that is drawn.
void TraceScreen::addSpanProfile(Applied& applied) {
  const std::string id = state().selection.name();
  NodeId span = id.empty() ? kNone<NodeId> : analysis_->nodeWithId(id);
  if (span == kNone<NodeId> || span == kRoot<NodeId>) span = timeline_->focus();
  if (span == kRoot<NodeId>) span = analysis_->tree().longestRoot;
  ViewState ofSpan = stateOfSpan(state(), *analysis_, span);
  ofSpan.collapsesChains = false; // the inset has no control to expand them
  if (!spanQuery_.isFor(ofSpan)) {
    Result<CachedQuery> query = cache_->query(ofSpan);
    if (!query) return;
    setInset(std::make_unique<Pane>(std::make_unique<FlameGraph>(query->presenter.get(), PaneSpec{})));
    spanQuery_ = *std::move(query);
    spanProfile_ = spanProfileOf(*cache_, *analysis_, span, *spanQuery_.presenter, ofSpan);
  }
  spanQuery_.presenter->setColoring(ofSpan.coloring);
  applied.panes.push_back(pane(1).apply(ofSpan, *patterns_));
  Layout& layout = pane(1).layout();
  spanProfile_.trunk = layout.placeOf(layout.deepestCovering(0, 1)).row;
  applied.spanProfile = spanProfile_;
}

Result<void> TraceScreen::buildList(const ViewState& state) {
  if (state.view == ViewKind::Traces)
    return TraceList::of(traces_, state, *patterns_).transform([&](TraceList&& list) { traceList_ = std::move(list); });
  if (state.view != ViewKind::Services) return {};
  return ServiceTable::of(traces_, state, *patterns_).transform([&](ServiceTable&& table) {
    serviceTable_ = std::move(table);
  });
}

void TraceScreen::buildTimeline(TraceId trace, const ViewState& state) {
  const bool isSameTrace = analysis_ && analysis_->summary().id == trace && analysis_->clocks() == state.clocks();
  if (!isSameTrace) {
    analysis_ = traces_->analysis(trace, state.clocks());
    findings_.reset();
  }
  const bool mayFocus = state.view == ViewKind::Time || state.view == ViewKind::Waterfall;
  NodeId focus = state.focusSpan && mayFocus ? analysis_->nodeWithId(*state.focusSpan) : kNone<NodeId>;
  if (focus == kNone<NodeId>) focus = kRoot<NodeId>;
  if (isSameTrace && timeline_->focus() == focus) return;
  clearPanes();
  auto timeline = std::make_unique<TraceTimeline>(traces_, analysis_, focus);
  timeline_ = timeline.get();
  addPane(std::move(timeline));
}

std::optional<TablePage> TraceScreen::table(TableKind kind, size_t first, size_t count) {
  const TableQuery query = pane().queryFor(kind, first, count);
  const auto withSides = [&](TablePage page) {
    if (addsSides_ && page.count > 0) page.note += ", of the base and the new side together";
    return page;
  };
  if (kind == TableKind::Traces && traceList_) return withSides(traceList_->page(query));
  if (kind == TableKind::Services && serviceTable_) return withSides(serviceTable_->page(query));
  if (kind == TableKind::Waterfall || kind == TableKind::Spans) return timeline_->table(query);
  return std::nullopt;
}

std::vector<FindingReply> TraceScreen::findings() {
  if (!findings_) findings_ = repliesFor(findingsWithCode(*cache_, analysis(), state()));
  return *findings_;
}

Result<std::optional<Histogram>> TraceScreen::histogram() const {
  if (state().view != ViewKind::Traces) return std::nullopt;
  return durationHistogram(*traces_, state(), *patterns_);
}

} // namespace flamelet
