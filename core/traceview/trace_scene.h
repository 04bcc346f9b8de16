#pragma once

#include "layout/timeline_layout.h"
#include "traceview/span_list.h"
#include "traceview/trace_set.h"
#include "traceview/waterfall.h"

namespace flamelet {

// One trace on its time axis, or the subtree of one of its spans, with its waterfall and its list of spans.
class TraceScene final : public Scene {
public:
  // The set outlives the scene. With the study's root as the focus, it is of the whole trace.
  TraceScene(const TraceSet* set, std::shared_ptr<TraceStudy> study, NodeId focus);

  TraceStudy& study() { return *study_; }
  // For each of the study's nodes; empty if there is no search.
  const Column<NodeId, uint8_t>& matches() const { return isMatch_; }
  NodeId focus() const { return focus_; }

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return parents_; }
  Layout& layout(Order /*order*/) override { return layout_; }

  void apply(const ViewState& state, JsonWriter& json) override;
  void annotate(const std::vector<Box>& boxes, const Viewport& viewport, JsonWriter& json) override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  Look lookOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, Depth depth) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;

  std::optional<Hits> search(const Search& search) override;
  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind kind, size_t row) override;
  void openAllRows(TableKind kind, bool areOpen) override;

private:
  const SpanTree& tree() const { return study_->tree(); }
  // A subtree is a range of the trace's nodes, so the scene's own differ from them by a constant.
  uint32_t offset() const { return focus_ == kRoot<NodeId> ? 0 : indexOf(focus_) - 1; }
  NodeId inTrace(NodeId node) const;
  NodeId inScene(NodeId node) const;
  Column<NodeId, NodeId> ownParents() const;
  Column<NodeId, Interval> ownTimes() const;
  Column<NodeId, Look> ownLooks() const;
  bool hasErrorIn(std::span<const NodeId> run);
  void writeCriticalPath(const Viewport& viewport, JsonWriter& json);

  const TraceSet* set_;
  std::shared_ptr<TraceStudy> study_;
  NodeId focus_;
  Interval axis_;
  Column<NodeId, NodeId> parents_;
  TimelineLayout layout_;
  Column<NodeId, Look> looks_;
  std::optional<std::vector<std::pair<uint32_t, double>>> errorSpots_; // row and start, in order
  Overview overview_;
  Waterfall waterfall_;
  SpanList spanList_;
  bool showsCriticalPath_ = false;
  Column<NodeId, uint8_t> isMatch_;
  StringId litService_ = kNone<StringId>;
};

// Its id, start, duration, and numbers of spans and errors.
std::vector<Entry> traceFacts(const TraceStudy& study);

} // namespace flamelet
