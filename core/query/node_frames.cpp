#include "query/node_frames.h"

#include "base/hash_index.h"
#include "base/sort.h"

namespace flamelet {
namespace {

Column<FrameId, FrameId> firstFramesShownAlike(const Profile& profile) {
  Interner<FunctionId, Function> functions;
  Interner<uint32_t, Frame> shown;
  std::vector<FrameId> firstOfShown;
  Column<FrameId, FrameId> first;
  for (const FrameId id : profile.frames.ids()) {
    Frame frame = profile.frames[id];
    const Function& function = profile.functions[frame.function];
    frame.function = functions.intern({.name = function.name, .file = function.file});
    frame.mapping = kNone<MappingId>;
    if (!frame.isAddressOnly) frame.address = 0;
    if (!frame.isToldApart) frame.column = 0;
    if (frame.runningLine == frame.line) frame.runningLine = 0;
    const uint32_t index = shown.intern(frame);
    if (index == firstOfShown.size()) firstOfShown.push_back(id);
    first.add(firstOfShown[index]);
  }
  return first;
}

} // namespace

NodeFrames::NodeFrames(const Profile& profile, const StackTree* stacks, const CallTree& tree,
                       const SampleValues& values)
    : stacks_(stacks), firstAlike_(firstFramesShownAlike(profile)), widths_(stackWidthsOf(*stacks, values, nullptr)),
      stacksOfNode_(tree.parent.size(), parentsFirst(stacks->parent), [&](StackId stack) {
        return widths_[stack] > 0 ? indexOf(tree.nodeOfStack[stack]) : indexOf(kRoot<NodeId>);
      }) {}

std::vector<FrameShare> NodeFrames::of(NodeId node) const {
  std::vector<FrameShare> shares;
  Interner<uint32_t, FrameId> places;
  for (const StackId stack : stacksOfNode_[indexOf(node)]) {
    if (widths_[stack] == 0 || stacks_->frame[stack] == kNone<FrameId>) continue;
    const FrameId frame = firstAlike_[stacks_->frame[stack]];
    const uint32_t place = places.intern(frame);
    if (place == shares.size()) shares.push_back({.frame = frame});
    shares[place].width += widths_[stack];
  }
  sortStably(shares, {}, [](const FrameShare& share) { return std::pair(-share.width, share.frame); });
  return shares;
}

} // namespace flamelet
