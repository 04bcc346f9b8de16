#pragma once

#include "base/buckets.h"
#include "query/grouping.h"

namespace flamelet {

// One node for each distinct path of groups that has any value. The root's self is that of samples with no stack.
struct CallTree {
  Column<NodeId, NodeId> parent;
  Column<NodeId, GroupId> group;
  Column<NodeId, FrameKind> kind; // the largest, where they are mixed
  Column<NodeId, double> self;
  Column<NodeId, double> total;
  // The subtree's sum of |self|. It is the total unless values are negative, and unlike it always holds its children.
  Column<NodeId, double> width;
  Buckets<NodeId> children;

  Column<StackId, NodeId> nodeOfStack; // kNone for a stack with no value
  Column<StackId, double> stackWidth;
};

CallTree buildCallTree(const Profile& profile, const Metric& metric, const Grouping& grouping);

struct FrameShare {
  FrameId frame{};
  double width = 0;
};

// The frames that make up a node, which differ in line or kind; the largest first.
std::vector<FrameShare> framesOf(const Profile& profile, const CallTree& tree, NodeId node);

} // namespace flamelet
