#pragma once

#include "layout/timeline_layout.h"
#include "present/trace/span_list.h"
#include "present/trace/trace_set.h"
#include "present/trace/waterfall.h"

namespace flamelet {

// One trace on its time axis, or the subtree of one of its spans, with its waterfall and its list of spans.
class TraceTimeline final : public GraphSource {
public:
  // The set must outlive the timeline. A focus of kRoot shows the whole trace.
  TraceTimeline(TraceSet* set, std::shared_ptr<TraceAnalysis> analysis, NodeId focus);

  TraceAnalysis& analysis() { return *analysis_; }
  // Indexed by the trace's nodes; empty if there is no search.
  const Column<NodeId, uint8_t>& matches() const { return isMatch_; }
  NodeId focus() const { return focus_; }

  const Overview& overview() const override { return overview_; }
  NodeId parentOf(NodeId node) const override { return parents_[node]; }
  Layout& layout(Order /*order*/) override { return layout_; }

  void apply(const ViewState& state) override;
  void describe(PaneInfo& info) const override;
  void annotate(const std::vector<Box>& boxes, const Viewport& viewport, Annotations& notes) override;

  std::vector<AxisTick> ticks(Window window, double most) const override { return axis_.ticks(window, most); }
  std::vector<AxisGap> squeezedGaps(Window window) const override { return axis_.gaps(window); }
  NodeId hottest() override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  BoxStyle styleOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, CardDetail detail) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;

  std::optional<Hits> search(const Search& search) override;
  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind kind, const Path& path) override;
  void openAllRows(TableKind kind, bool areOpen) override;

private:
  const SpanTree& tree() const { return analysis_->tree(); }
  // A subtree is a range of the trace's nodes, so the timeline's ids differ from the trace's by a constant.
  uint32_t offset() const { return focus_ == kRoot<NodeId> ? 0 : indexOf(focus_) - 1; }
  NodeId inTrace(NodeId node) const;
  NodeId inTimeline(NodeId node) const;
  Column<NodeId, NodeId> ownParents() const;
  Column<NodeId, Interval> ownTimes() const;
  Column<NodeId, BoxStyle> ownStyles() const;
  bool offersSqueezing() const;
  bool hasErrorIn(std::span<const NodeId> run);
  std::vector<Place> criticalPathIn(const Viewport& viewport);

  TraceSet* set_;
  std::shared_ptr<TraceAnalysis> analysis_;
  NodeId focus_;
  TraceAxis axis_;
  bool squeezesGaps_ = false;
  bool hasGaps_ = false;
  Column<NodeId, NodeId> parents_;
  TimelineLayout layout_;
  Column<NodeId, BoxStyle> styles_;
  std::optional<std::vector<std::pair<uint32_t, double>>> errorSpots_; // row and start, in order
  Overview overview_;
  Waterfall waterfall_;
  SpanList spanList_;
  bool showsCriticalPath_ = false;
  Column<NodeId, uint8_t> isMatch_;
  StringId litService_ = kNone<StringId>;
};

// Its id, start, duration, and numbers of spans and errors.
std::vector<Entry> traceFacts(const TraceAnalysis& analysis);

} // namespace flamelet
