#pragma once

#include "base/buckets.h"
#include "query/stack_tree.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace flamelet {

struct NodeValues {
  Column<NodeId, double> self;
  Column<NodeId, double> total;
};

// The columns of a call tree. The root's self value is that of the samples with no stack.
struct CallNodes : NodeValues {
  Column<NodeId, NodeId> parent;
  Column<NodeId, GroupId> group;
  Column<NodeId, FrameKind> kind; // the largest, where they are mixed
  // The sum of ownWidth over the subtree, so a node is never narrower than its children. It equals the total unless
  // values are negative or compared.
  Column<NodeId, double> width;

  NodeValues base;      // empty unless two sides are compared; not scaled
  double baseScale = 1; // what the base is multiplied by to be compared

  bool isDiff() const { return !base.self.empty(); }
  // The width of a node's self value. In a diff it is the larger side's, so removed frames stay visible.
  double ownWidth(NodeId node) const {
    return std::max(std::abs(self[node]), isDiff() ? std::abs(base.self[node]) * baseScale : 0);
  }
};

// One node for each distinct path of groups. Those with no value have no width.
struct CallTree : CallNodes {
  Column<StackId, NodeId> nodeOfStack; // kNone for a stack that was pruned

  // Costly data that depends only on the tree's shape, so trees of one shape share it. Each part is built on first use.
  struct Shared {
    std::optional<Buckets<NodeId>> children;
    Column<NodeId, uint8_t> isOutermost;
  };
  std::shared_ptr<Shared> shared = std::make_shared<Shared>();

  const Buckets<NodeId>& children() const;
};

using SampleValues = Column<SampleId, double>;

// For each stack, the absolute values of both sides, summed over it and its callees.
Column<StackId, double> stackWidthsOf(const StackTree& stacks, const SampleValues& values, const SampleValues* base);

// A pruned tree omits the stacks with no value, so its shape cannot be reused for other values.
enum class Pruning : uint8_t { None, Valueless };

CallTree buildCallTree(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                       const SampleValues* base = nullptr, Pruning pruning = Pruning::None);

// Reuses the shape of `earlier`, which must be an unpruned tree of the same stacks.
CallTree withOtherValues(const CallTree& earlier, const Profile& profile, const StackTree& stacks,
                         const SampleValues& values, const SampleValues* base);

// Sums another metric of the same samples onto the tree's nodes.
NodeValues valuesOn(const CallTree& tree, const StackTree& stacks, const SampleValues& values);

void setBaseScale(CallTree& tree, double scale);

uint32_t deepestRow(const CallTree& tree);

// The path to a node, without the root.
std::vector<GroupId> groupsDownTo(const CallNodes& tree, NodeId node);

} // namespace flamelet
