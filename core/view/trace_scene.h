#pragma once

#include "layout/timeline_layout.h"
#include "view/scene.h"
#include "view/trace_set.h"

namespace flamelet {

// One trace on its time axis; its table lists all the traces.
class TraceScene final : public Scene {
public:
  // Both outlive the scene.
  TraceScene(const TraceSet* set, const TraceSummary* trace);

  const Overview& overview() const override { return overview_; }
  const Column<NodeId, NodeId>& parents() const override { return tree_.parent; }
  Layout& layout(Order /*order*/) override { return layout_; }

  Path pathOf(NodeId node) const override;
  NodeId nodeAt(const Path& path) override;

  Look lookOf(std::span<const NodeId> nodes) override;
  Caption captionOf(NodeId node) const override;
  Card cardOf(NodeId node, Depth depth) override;
  Card cardOfMerged(std::span<const NodeId> nodes) const override;

  std::optional<Hits> search(const Matcher& matches) override;
  TablePage table(const TableQuery& query) override;

private:
  const Traces& traces() const { return set_->traces(); }
  bool isError(NodeId node) const { return traces().spans.isError[tree_.span[node]] != 0; }
  void listTraces(const Sort& sort);

  const TraceSet* set_;
  const TraceSummary* trace_;
  SpanTree tree_;
  TimelineLayout layout_;
  Overview overview_;
  std::vector<const TraceSummary*> listed_;
  std::optional<Sort> listedBy_;
};

Overview traceOverview(const TraceSet& set, const TraceSummary& trace);

} // namespace flamelet
