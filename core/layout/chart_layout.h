#pragma once

#include "layout/layout.h"
#include "query/call_runs.h"

#include <array>
#include <deque>

namespace flamelet {

// A flame chart: its lanes one below another, with a row for each level. A box of several narrow runs has only the
// first and the last of them as its nodes, and those are valid until the layout is next asked for boxes.
class ChartLayout final : public Layout {
public:
  // The runs must outlive the layout.
  explicit ChartLayout(const CallRuns* runs);

  uint32_t rowCount() const override { return firstRows_.back(); }
  std::vector<Box> boxesIn(const Viewport& viewport) override;
  Place placeOf(NodeId node) override;
  // Valid until the next call.
  std::span<const NodeId> childrenOf(NodeId node) override;
  NodeId deepestCovering(double from, double to) override;

  // Where a time is on the axis.
  double at(int64_t time) const;

private:
  using Run = CallRuns::Run;

  Place placeOf(Run run, uint32_t row) const;
  void addBox(Place place, Run first, Run last, std::vector<Box>& boxes);
  void addBoxes(const CallRuns::Lane& lane, uint32_t level, uint32_t row, const Viewport& viewport,
                std::vector<Box>& boxes);

  const CallRuns* runs_;
  std::vector<uint32_t> firstRows_ = {0}; // of each lane, and then the end
  std::deque<std::array<NodeId, 2>> nodesOfBoxes_;
  std::vector<NodeId> children_;
};

} // namespace flamelet
