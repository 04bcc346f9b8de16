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

// The root's self is that of samples with no stack.
struct CallNodes : NodeValues {
  Column<NodeId, NodeId> parent;
  Column<NodeId, GroupId> group;
  Column<NodeId, FrameKind> kind; // the largest, where they are mixed
  // The subtree's sum of ownWidth. It is the total unless values are negative or compared, and always holds its
  // children.
  Column<NodeId, double> width;

  NodeValues base;      // empty unless two sides are compared; not scaled
  double baseScale = 1; // what the base is multiplied by to be compared

  bool isDiff() const { return !base.self.empty(); }
  // In a diff it is the larger side's, so frames that were removed stay visible.
  double ownWidth(NodeId node) const {
    return std::max(std::abs(self[node]), isDiff() ? std::abs(base.self[node]) * baseScale : 0);
  }
};

// One node for each distinct path of groups. Those with no value have no width.
struct CallTree : CallNodes {
  Column<StackId, NodeId> nodeOfStack; // kNone for a stack that was pruned

  // These hold for any values, and are costly, so the trees of one shape share them. Each is made when it is first
  // needed.
  struct Shared {
    std::optional<Buckets<NodeId>> children;
    Column<NodeId, uint8_t> isOutermost;
  };
  std::shared_ptr<Shared> shared = std::make_shared<Shared>();

  const Buckets<NodeId>& children() const;
};

using SampleValues = Column<SampleId, double>;

// The sizes of both sides' values, over each stack and all that it calls.
Column<StackId, double> stackWidthsOf(const StackTree& stacks, const SampleValues& values, const SampleValues* base);

// A tree that is pruned has only the stacks that have a value, so its shape cannot serve for other values.
enum class Pruning : uint8_t { None, Valueless };

CallTree buildCallTree(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                       const SampleValues* base = nullptr, Pruning pruning = Pruning::None);

// The same as building it, given a tree of these stacks that was not pruned.
CallTree withOtherValues(const CallTree& earlier, const Profile& profile, const StackTree& stacks,
                         const SampleValues& values, const SampleValues* base);

// Other values of the samples that the tree was built from.
NodeValues valuesOn(const CallTree& tree, const StackTree& stacks, const SampleValues& values);

void setBaseScale(CallTree& tree, double scale);

uint32_t deepestRow(const CallTree& tree);

// From the first frame below the root to the node's own.
std::vector<GroupId> groupsDownTo(const CallNodes& tree, NodeId node);

} // namespace flamelet
