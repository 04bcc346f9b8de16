#pragma once

#include "layout/timeline_layout.h"
#include "query/call_runs.h"
#include "view/profile_scene.h"

namespace flamelet {

// A study's samples in the order of time, thread by thread. A path is `#` and the number of a sample in the run, and
// then the functions from the root down; so it holds under any filter that keeps that sample.
class ChartScene final : public Scene {
public:
  // The study outlives the scene, and its profile has a chronology.
  explicit ChartScene(Study* study);

  // The flame graph of the same samples, whose tables this has.
  ProfileScene& flame() { return flame_; }

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return runs_.parent; }
  Layout& layout(Order /*order*/) override { return layout_; }
  void annotateZoom(Window window, JsonWriter& json) const override;

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  Look lookOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, Depth depth) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;
  std::optional<FunctionCard> cardOfFunction(std::string_view name) override { return flame_.cardOfFunction(name); }

  std::optional<Hits> search(const Search& search) override;

  TablePage table(const TableQuery& query) override;
  void toggleRow(TableKind kind, size_t row) override { flame_.toggleRow(kind, row); }

private:
  GroupId groupOf(NodeId node) const { return study_->analysis().tree.group[runs_.call[node]]; }
  std::string laneNameOf(NodeId node) const;

  Study* study_;
  ProfileScene flame_;
  TimeAxis axis_;
  AxisPart shown_;
  CallRuns runs_;
  TimelineLayout layout_;
  Overview overview_;
};

} // namespace flamelet
