#pragma once

#include "layout/layout.h"
#include "query/call_tree.h"

namespace flamelet {

enum class Order : uint8_t { LeftHeavy, Alphabetical };

// A flame graph. A node's children are sorted and placed only when something first looks at them.
class TreeLayout final : public Layout {
public:
  // The tree and the names outlive the layout.
  TreeLayout(const CallTree* tree, const StringPool* names, Order order);

  uint32_t rowCount() const override { return rowCount_; }
  std::vector<Box> boxesIn(const Viewport& viewport) override;
  Place placeOf(NodeId node) override;
  std::span<const NodeId> childrenOf(NodeId node) override;

private:
  std::span<const NodeId> expand(NodeId placed);
  Place knownPlace(NodeId placed) const;

  const CallTree* tree_;
  const StringPool* names_;
  Order order_;
  Buckets<NodeId> children_;
  Column<NodeId, uint32_t> depth_;
  Column<NodeId, double> left_; // in the metric's unit, so that whole values add up exactly
  std::vector<bool> isExpanded_;
  uint32_t rowCount_ = 0;
};

} // namespace flamelet
