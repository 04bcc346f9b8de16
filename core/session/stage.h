#pragma once

#include "model/document.h"
#include "traceview/service_table.h"
#include "traceview/trace_scene.h"
#include "view/profile_scene.h"
#include "view/view.h"

namespace flamelet {

// A document as a view state has it. Studies and scenes are the costly part, so each is kept for as long as the state
// asks for the same, and a state that fails leaves them as they were. Replies are JSON.
class Stage {
public:
  // Both outlive the stage.
  // Linking spans adds to the warnings.
  Stage(const Document* document, Warnings& warnings, const PatternCompiler* patterns);

  // Null for a profile.
  TraceSet* traceSet() { return traceSet_.get(); }
  // Of the profile, or of all the spans folded into one.
  Result<void> prepareStudy(const ViewState& state);
  Study* study() { return study_.get(); }

  Result<std::string> apply(ViewState state);

  // The rest answers for the last state that was applied. A pane that is not there is taken as the first.
  View& view(size_t pane = 0) { return *views_[pane < views_.size() ? pane : 0]; }
  size_t paneCount() const { return views_.size(); }
  const ViewState& state() const { return state_; }
  // Null unless the view is of one trace, or a list of them.
  TraceScene* traceScene() { return traceScene_; }
  std::optional<TablePage> page(TableKind kind, size_t first, size_t count);
  std::string table(TableKind kind, size_t first, size_t count) { return toJson(page(kind, first, count)); }
  std::string findings();
  std::string labels(std::string_view filter);
  std::string checkSelector(std::string_view text);
  std::string serviceMap();
  Result<std::string> histogram();
  std::string timeline();
  std::string examples();

private:
  Result<void> prepareTraceView(const ViewState& state);
  Result<void> prepareProfileViews(ViewState& state);

  const Document* document_;
  const PatternCompiler* patterns_;
  std::unique_ptr<TraceSet> traceSet_;
  std::shared_ptr<const Folded> studied_;
  std::unique_ptr<Study> study_;
  ViewState state_;
  std::vector<Framing> framings_;
  std::vector<std::unique_ptr<View>> views_;
  // The first view's scene is one of these.
  TraceScene* traceScene_ = nullptr;
  ProfileScene* profileScene_ = nullptr;
  std::optional<TraceList> traceList_;
  std::optional<ServiceTable> serviceTable_;
};

} // namespace flamelet
