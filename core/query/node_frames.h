#pragma once

#include "base/buckets.h"
#include "query/call_tree.h"

namespace flamelet {

struct FrameShare {
  FrameId frame{};
  double width = 0;
};

// Lists the frames that were merged into each node of a call tree. They differ in line or kind; frames that would look
// the same, such as two addresses in one line, count as one.
class NodeFrames {
public:
  // The stacks must outlive this.
  NodeFrames(const Profile& profile, const StackTree* stacks, const CallTree& tree, const SampleValues& values);

  // Sorted by value, largest first.
  std::vector<FrameShare> of(NodeId node) const;

private:
  const StackTree* stacks_;
  Column<FrameId, FrameId> firstAlike_;
  Column<StackId, double> widths_;
  Buckets<StackId> stacksOfNode_;
};

} // namespace flamelet
