#include "query/node_frames.h"

#include "base/hash_index.h"
#include "base/sort.h"

namespace flamelet {

NodeFrames::NodeFrames(const StackTree* stacks, const CallTree& tree, const SampleValues& values)
    : stacks_(stacks), widths_(stackWidthsOf(*stacks, values, nullptr)),
      stacksOfNode_(tree.parent.size(), parentsFirst(stacks->parent), [&](StackId stack) {
        return widths_[stack] > 0 ? indexOf(tree.nodeOfStack[stack]) : indexOf(kRoot<NodeId>);
      }) {}

std::vector<FrameShare> NodeFrames::of(NodeId node) const {
  std::vector<FrameShare> shares;
  Interner<uint32_t, FrameId> places;
  for (const StackId stack : stacksOfNode_[indexOf(node)]) {
    if (widths_[stack] == 0 || stacks_->frame[stack] == kNone<FrameId>) continue;
    const uint32_t place = places.intern(stacks_->frame[stack]);
    if (place == shares.size()) shares.push_back({.frame = stacks_->frame[stack]});
    shares[place].width += widths_[stack];
  }
  sortStably(shares, {}, [](const FrameShare& share) { return std::pair(-share.width, share.frame); });
  return shares;
}

} // namespace flamelet
