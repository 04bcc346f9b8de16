#include "screen/trace_screen.h"

#include "findings/trace_findings.h"

namespace flamelet {

Result<Applied> TraceScreen::apply(ViewState state) {
  const Result<TraceId> trace = traces_->find(state.trace);
  if (!trace) return std::unexpected(trace.error());
  return buildList(state).transform([&] {
    buildTimeline(*trace, state);
    const bool isList = infoOf(state.view).subject == Subject::List;
    addsSides_ = isList && sides_ && listsBothSides(*traces_, state, *sides_, *patterns_);
    return applyToPanes(std::move(state), *patterns_);
  });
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
  if (!findings_) findings_ = repliesFor(findingsOfTrace(analysis()));
  return *findings_;
}

Result<std::optional<Histogram>> TraceScreen::histogram() const {
  if (state().view != ViewKind::Traces) return std::nullopt;
  return durationHistogram(*traces_, state(), *patterns_);
}

} // namespace flamelet
