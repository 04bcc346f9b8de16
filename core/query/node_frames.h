#pragma once

#include "query/call_tree.h"

namespace flamelet {

struct FrameShare {
  FrameId frame{};
  double width = 0;
};

// The frames that make up each node of a call tree, which differ in line or kind.
class NodeFrames {
public:
  // The stacks outlive this.
  NodeFrames(const StackTree* stacks, const CallTree& tree, const SampleValues& values);

  // The largest first.
  std::vector<FrameShare> of(NodeId node) const;

private:
  const StackTree* stacks_;
  Column<StackId, double> widths_;
  Buckets<StackId> stacksOfNode_;
};

} // namespace flamelet
