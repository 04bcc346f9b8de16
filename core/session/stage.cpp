#include "session/stage.h"

#include "findings/trace_findings.h"
#include "query/selector.h"
#include "session/panes.h"
#include "traceview/examples.h"
#include "traceview/histogram.h"
#include "traceview/service_map.h"
#include "view/chart_scene.h"
#include "view/diff_words.h"
#include "view/label_panel.h"
#include "view/timeline_strip.h"

namespace flamelet {

Stage::Stage(const Document* document, Warnings& warnings, const PatternCompiler* patterns)
    : document_(document), patterns_(patterns) {
  if (const auto* traces = std::get_if<Traces>(&document->content))
    traceSet_ = std::make_unique<TraceSet>(traces, warnings);
}

Result<void> Stage::prepareStudy(const ViewState& state) {
  std::shared_ptr<const Folded> folded = traceSet_ ? traceSet_->folded(foldOptionsOf(state)) : nullptr;
  if (study_ && folded == studied_ && study_->analysis().query == state.query) return {};
  const Profile& profile = folded ? folded->profile : std::get<Profile>(document_->content);
  if (!state.split.empty() && folded) {
    const auto exists = matchLabelSets(profile, {.clauses = {{.key = state.split}}}, *patterns_);
    if (!exists) return badRequest(exists.error().message);
  }
  return Study::of(profile, state.query, *patterns_, folded == studied_ ? study_.get() : nullptr)
      .transform([&](std::unique_ptr<Study>&& study) {
        if (std::exchange(profileScene_, nullptr) != nullptr) views_.clear();
        study_ = std::move(study);
        studied_ = std::move(folded);
      });
}

Result<void> Stage::prepareTraceView(const ViewState& state) {
  const Result<TraceId> trace = traceSet_->find(state.trace);
  if (!trace) return std::unexpected(trace.error());
  if (state.mode == Mode::Traces) {
    Result<TraceList> list = TraceList::of(traceSet_.get(), state, *patterns_);
    if (!list) return std::unexpected(list.error());
    traceList_ = *std::move(list);
  } else if (state.mode == Mode::Services) {
    Result<ServiceTable> table = ServiceTable::of(traceSet_.get(), state, *patterns_);
    if (!table) return std::unexpected(table.error());
    serviceTable_ = *std::move(table);
  }
  std::shared_ptr<TraceStudy> study = traceSet_->study(*trace, state.clocks);
  const bool mayFocus = state.mode == Mode::Time || state.mode == Mode::Waterfall;
  NodeId focus = state.focusSpan && mayFocus ? study->nodeWithId(*state.focusSpan) : kNone<NodeId>;
  if (focus == kNone<NodeId>) focus = kRoot<NodeId>;
  if (traceScene_ != nullptr && &traceScene_->study() == study.get() && traceScene_->focus() == focus) return {};
  views_.clear();
  profileScene_ = nullptr;
  auto scene = std::make_unique<TraceScene>(traceSet_.get(), std::move(study), focus);
  traceScene_ = scene.get();
  views_.push_back(std::make_unique<View>(std::move(scene)));
  return {};
}

Result<void> Stage::prepareProfileViews(ViewState& state) {
  return prepareStudy(state).transform([&] {
    std::vector<Framing> framings = framingsFor(*study_, state);
    if (profileScene_ != nullptr && framings == framings_) return;
    views_.clear();
    traceScene_ = nullptr;
    framings_ = std::move(framings);
    if (framings_.front().part == Part::InTime) {
      auto chart = std::make_unique<ChartScene>(study_.get());
      profileScene_ = &chart->flame();
      return views_.push_back(std::make_unique<View>(std::move(chart)));
    }
    for (const Framing& framing : framings_) {
      auto scene = std::make_unique<ProfileScene>(study_.get(), framing);
      if (views_.empty()) profileScene_ = scene.get();
      views_.push_back(std::make_unique<View>(std::move(scene)));
    }
  });
}

Result<std::string> Stage::apply(ViewState state) {
  const bool isOfOneTrace = traceSet_ && state.mode >= Mode::Time;
  return (isOfOneTrace ? prepareTraceView(state) : prepareProfileViews(state)).transform([&] {
    state_ = std::move(state);
    return jsonObject([&](JsonWriter& json) {
      json.key("scenes").objects(views_,
                                 [&](const std::unique_ptr<View>& pane) { pane->apply(state_, *patterns_, json); });
      if (isOfOneTrace) return;
      const std::optional<Diff>& diff = study_->diff();
      if (diff) json.field("scaleLine", scaleLine(*study_, *diff));
    });
  });
}

// The shell may still ask for a table of the view that it has just left, and then there is none.
std::optional<TablePage> Stage::page(TableKind kind, size_t first, size_t count) {
  const TableQuery query = view().queryFor(kind, first, count);
  if (kind == TableKind::Traces) return traceList_ ? std::optional(traceList_->page(query)) : std::nullopt;
  if (kind == TableKind::Services) return serviceTable_ ? std::optional(serviceTable_->page(query)) : std::nullopt;
  const bool isOfTrace = kind == TableKind::Waterfall || kind == TableKind::Spans;
  return isOfTrace == (traceScene_ != nullptr) ? std::optional(view().scene().table(query)) : std::nullopt;
}

std::string Stage::findings() {
  return toJson(traceScene_ != nullptr ? findingsOfTrace(traceScene_->study()) : findingsIn(*study_));
}

std::string Stage::labels(std::string_view filter) {
  return profileScene_ == nullptr ? "[]" : labelPanel(*study_, state_.selectedName(), filter);
}

std::string Stage::checkSelector(std::string_view text) {
  if (!traceSet_) return selectorAdvice(std::get<Profile>(document_->content), text, *patterns_);
  return selectorAdvice(traceSet_->folded(foldOptionsOf(state_))->profile, text, *patterns_);
}

std::string Stage::serviceMap() {
  return traceScene_ == nullptr ? "null" : flamelet::serviceMap(traceScene_->study(), traceScene_->matches());
}

Result<std::string> Stage::histogram() {
  return state_.mode == Mode::Traces && traceSet_ ? durationHistogram(*traceSet_, state_, *patterns_) : "null";
}

std::string Stage::timeline() {
  if (profileScene_ == nullptr || study_->analysis().profile->chronology == Chronology::None) return "null";
  return timelineStrip(*study_, state_.selectedName(), *patterns_);
}

std::string Stage::examples() {
  if (profileScene_ == nullptr || !studied_) return "[]";
  const Analysis& analysis = study_->analysis();
  const Column<StackId, NodeId>* const nodeOfStack = profileScene_->nodeOfStack();
  const NodeId node = view().selected();
  const GroupId group = analysis.grouping.names.find(state_.selectedName());
  return exampleSpans(traceSet_->forest(), *studied_, analysis, [&](StackId stack) {
    return nodeOfStack != nullptr && node != kNone<NodeId> ? (*nodeOfStack)[stack] == node
                                                           : analysis.stacks.group[stack] == group;
  });
}

} // namespace flamelet
