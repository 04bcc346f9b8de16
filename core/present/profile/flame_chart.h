#pragma once

#include "layout/chart_layout.h"
#include "present/profile/flame_graph.h"
#include "query/run_search.h"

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
  NodeId parentOf(NodeId node) const override;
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
  size_t countOfMerged(std::span<const NodeId> nodes) const override { return mergedIn(nodes).count; }
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override { return flame_.cardOfFunction(name); }

  std::optional<Hits> search(const Search& search) override;
  std::string shareOf(const Hits& hits) const override;
  bool showsHit(const Box& box, const Hits& hits) override;
  NodeId nodeOfHit(Layout& layout, const Hits& hits, uint32_t index) override;

  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind kind, const Path& path) override { flame_.toggleRow(kind, path); }

private:
  using Run = CallRuns::Run;

  struct Merged {
    size_t count = 0;
    double total = 0;
  };

  NodeId callOf(NodeId node) const { return node == kRoot<NodeId> ? node : runs_.callOf(runs_.runOf(node)); }
  GroupId groupOf(NodeId node) const { return presenter_->result().tree.group[callOf(node)]; }
  double totalOf(NodeId node) const;
  bool spansPause(Run run) const;
  Merged mergedIn(std::span<const NodeId> ends) const;

  ProfilePresenter* presenter_;
  FlameGraph flame_;
  TimeAxis axis_;
  AxisPart shown_;
  CallRuns runs_;
  ChartLayout layout_;
  std::optional<RunHits> hits_;
  Overview overview_;
};

} // namespace flamelet
