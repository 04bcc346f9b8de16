#pragma once

#include "layout/timeline_layout.h"
#include "present/profile/flame_graph.h"
#include "query/call_runs.h"

namespace flamelet {

// A query's samples in time order, with a lane for each thread. A frame's path is `#` and the index of one of its
// samples, then the functions from the root down, so it stays valid under any filter that keeps that sample.
class FlameChart final : public GraphSource {
public:
  // The presenter must outlive the chart. Requires a profile with a chronology.
  explicit FlameChart(ProfilePresenter* presenter);

  // The flame graph of the same samples, which supplies this chart's tables.
  FlameGraph& flame() { return flame_; }

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return runs_.parent; }
  Layout& layout(Order /*order*/) override { return layout_; }
  void describe(PaneInfo& info) const override;
  void annotate(const std::vector<Box>& boxes, const Viewport& viewport, Annotations& notes) override;
  NodeId hottest() override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  BoxStyle styleOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, CardDetail detail) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override { return flame_.cardOfFunction(name); }

  std::optional<Hits> search(const Search& search) override;
  std::string shareOf(const Hits& hits) const override;

  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind kind, const Path& path) override { flame_.toggleRow(kind, path); }

private:
  GroupId groupOf(NodeId node) const { return presenter_->result().tree.group[runs_.call[node]]; }
  std::string laneNameOf(NodeId node) const;
  bool spansPause(NodeId node) const;

  ProfilePresenter* presenter_;
  FlameGraph flame_;
  TimeAxis axis_;
  AxisPart shown_;
  CallRuns runs_;
  TimelineLayout layout_;
  Overview overview_;
};

} // namespace flamelet
