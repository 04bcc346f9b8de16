#pragma once

#include "layout/navigation.h"
#include "present/common/visible_boxes.h"

#include <memory>

namespace flamelet {

// One graph on the screen: a source with the view state's zoom, search and selection applied.
class Pane {
public:
  explicit Pane(std::unique_ptr<GraphSource> source) : source_(std::move(source)) {}

  const Overview& overview() const { return source_->overview(); }

  PaneInfo apply(ViewState state, const PatternCompiler& patterns);

  VisibleBoxes picture(const Viewport& viewport);
  std::optional<HitTestResult> pick(const Viewport& viewport, double x, uint32_t row);
  Target walk(Direction direction);
  // The index wraps around in both directions.
  std::optional<Hit> hit(int32_t index);
  TableQuery queryFor(TableKind kind, size_t first, size_t count) const;
  GraphSource& source() { return *source_; }
  NodeId selected() const { return selected_; }

  Layout& layout() { return source_->layout(state_.order); }
  Window window() const { return window_; }
  bool isSearching() const { return hits_.has_value(); }
  // Includes the mark for a search hit.
  BoxStyle styleOf(const Box& box) { return styleOfBox(*source_, box, hits_); }
  // Of the selection's card.
  std::string wholeText(size_t index) const { return index < wholeTexts_.size() ? wholeTexts_[index] : ""; }

private:
  void search(const PatternCompiler& patterns);
  NodeId nearestNode(Path path);

  Target targetAt(NodeId node);
  void applyZoom(PaneInfo& info);
  std::optional<SelectionInfo> applySelection();
  std::optional<SearchInfo> searchInfo() const;
  Annotations annotationsOf(const std::vector<Box>& boxes, const Viewport& viewport) const;

  std::unique_ptr<GraphSource> source_;
  ViewState state_;
  Window window_;
  std::vector<std::string> wholeTexts_;
  std::optional<Hits> hits_;
  std::string searchFault_;
  NodeId selected_ = kNone<NodeId>;
  std::optional<uint32_t> selectedGroup_;
};

} // namespace flamelet
