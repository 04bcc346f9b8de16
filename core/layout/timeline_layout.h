#pragma once

#include "base/buckets.h"
#include "base/interval.h"
#include "layout/layout.h"

namespace flamelet {

// A tree on a time axis. Children need not fit in their parent and siblings may overlap, so each subtree gets a
// rectangle of its own below its parent, and no node hides another. The root only gives the axis its extent.
class TimelineLayout final : public Layout {
public:
  TimelineLayout(const Column<NodeId, NodeId>& parents, Column<NodeId, Interval> times);

  uint32_t rowCount() const override { return static_cast<uint32_t>(rows_.size()); }
  std::vector<Box> boxesIn(const Viewport& viewport) override;
  Place placeOf(NodeId node) override;
  bool skipsRows() const override { return true; }
  std::span<const NodeId> childrenOf(NodeId node) override { return children_[indexOf(node)]; }

  // Where a time is on the axis.
  double at(int64_t time) const { return times_[kRoot<NodeId>].shareAt(time); }

private:
  uint32_t packSubtrees(const Column<NodeId, NodeId>& parents);

  Column<NodeId, Interval> times_;
  Column<NodeId, uint32_t> row_;
  Buckets<NodeId> children_;
  Buckets<NodeId> rows_;
  // Cached for each row when it is first in view, since a row's nodes are too scattered in the columns to search
  // quickly.
  std::vector<std::vector<Place>> placesInRow_;
};

} // namespace flamelet
