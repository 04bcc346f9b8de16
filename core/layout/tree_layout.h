#pragma once

#include "base/fields.h"
#include "layout/chains.h"
#include "layout/layout.h"
#include "query/call_tree.h"

#include <deque>
#include <functional>

namespace flamelet {

enum class Order : uint8_t { LeftHeavy, Alphabetical };
JSON_CHOICES(Order, "left-heavy", "alphabetical")

// A tree whose children may be built on demand. What it points to must outlive the layout.
struct TreeSource {
  const CallNodes* nodes;
  std::function<std::vector<NodeId>(NodeId)> childrenOf;
  uint32_t deepestRow;
  bool hidesRoot = false;
  const Chains* chains = nullptr; // set if they are collapsed
};

// Finding the deepest row takes a pass over the tree, so a caller that knows it can say so.
TreeSource sourceFor(const CallTree* tree, std::optional<uint32_t> deepest = std::nullopt);

// A flame graph. A node's children are sorted and placed only when something first looks at them.
class TreeLayout final : public Layout {
public:
  TreeLayout(TreeSource source, const StringPool* names, Order order);

  uint32_t rowCount() const override;
  std::vector<Box> boxesIn(const Viewport& viewport) override;
  Place placeOf(NodeId node) override;
  std::span<const NodeId> childrenOf(NodeId node) override;

private:
  struct Placement {
    double left = 0; // in the metric's unit, so that whole values add up exactly
    uint32_t row = 0;
    uint32_t children = 0; // a place in lists_; 0 until the node is expanded
  };

  std::span<const NodeId> expand(NodeId placed);
  bool isTucked(NodeId node) const {
    return source_.chains != nullptr && source_.chains->role[node] == ChainRole::Tucked;
  }
  Placement& placement(NodeId node) { return placements_[placementOf_[node]]; }
  Place knownPlace(NodeId placed) const;

  TreeSource source_;
  const StringPool* names_;
  Order order_;
  Column<NodeId, uint32_t> placementOf_; // few nodes are ever placed; the others share the first entry
  Column<uint32_t, Placement> placements_{2};
  std::deque<std::vector<NodeId>> lists_{1};
};

} // namespace flamelet
