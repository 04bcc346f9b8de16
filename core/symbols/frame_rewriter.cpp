#include "symbols/frame_rewriter.h"

#include "base/prefix_tree.h"
#include "base/utf8.h"

namespace flamelet {

StringId FrameRewriter::string(std::string_view text) { return profile_->strings.intern(repairedUtf8(text)); }

void FrameRewriter::add(FrameId old, Function function, Frame frame) {
  chains_[old].emplace_back(function, frame);
  hasChanges_ = true;
}

void FrameRewriter::finish() && {
  if (!hasChanges_) return;
  Profile& profile = *profile_;
  Interner<FunctionId, Function> functions;
  Interner<FrameId, Frame> frames;
  PlainVector<FrameId> links;
  PlainVector<size_t> starts(1, 0);
  for (const FrameId old : profile.frames.ids()) {
    if (chains_[old].empty())
      chains_[old].emplace_back(profile.functions[profile.frames[old].function], profile.frames[old]);
    for (auto& [function, frame] : chains_[old]) {
      frame.function = functions.intern(function);
      links.push_back(frames.intern(frame));
    }
    starts.push_back(links.size());
  }
  PrefixTree<StackId, FrameId> stacks;
  Column<StackId, StackId> moved(1, kRoot<StackId>);
  for (const StackId old : parentsFirst(profile.stacks.parent)) {
    StackId stack = moved[profile.stacks.parent[old]];
    const size_t frame = indexOf(profile.stacks.frame[old]);
    for (size_t link = starts[frame]; link < starts[frame + 1]; ++link) stack = stacks.child(stack, links[link]);
    moved.add(stack);
  }
  for (StackId& stack : profile.samples.stack) stack = moved[stack];
  std::move(stacks).moveInto(profile.stacks.parent, profile.stacks.frame);
  profile.functions = functions.values();
  profile.frames = frames.values();
  profile.lineages = {};
}

} // namespace flamelet
