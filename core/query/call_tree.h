#pragma once

#include "base/buckets.h"
#include "query/stack_tree.h"

#include <algorithm>
#include <cmath>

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

// One node for each distinct path of groups that has any value.
struct CallTree : CallNodes {
  Buckets<NodeId> children;
  Column<StackId, NodeId> nodeOfStack; // kNone for a stack with no value
  Column<StackId, double> stackWidth;
};

using SampleValues = Column<SampleId, double>;

CallTree buildCallTree(const Profile& profile, const StackTree& stacks, const SampleValues& values,
                       const SampleValues* base = nullptr);

// Other values of the samples that the tree was built from.
NodeValues valuesOn(const CallTree& tree, const StackTree& stacks, const SampleValues& values);

void setBaseScale(CallTree& tree, double scale);

uint32_t deepestRow(const CallTree& tree);

// From the first frame below the root to the node's own.
std::vector<GroupId> groupsDownTo(const CallNodes& tree, NodeId node);

struct FrameShare {
  FrameId frame{};
  double width = 0;
};

// The frames that make up a node, which differ in line or kind; the largest first.
std::vector<FrameShare> framesOf(const StackTree& stacks, const CallTree& tree, NodeId node);

} // namespace flamelet
