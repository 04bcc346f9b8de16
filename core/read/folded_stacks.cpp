#include "read/folded_stacks.h"

#include "base/simd.h"

#include <optional>

namespace flamelet {
namespace {

constexpr size_t kAnnotationSize = std::string_view("_[k]").size();

std::optional<FrameKind> annotationOf(std::string_view spelling) {
  if (spelling.size() <= kAnnotationSize) return std::nullopt;
  const std::string_view suffix = spelling.substr(spelling.size() - kAnnotationSize);
  if (!suffix.starts_with("_[") || !suffix.ends_with(']')) return std::nullopt;
  switch (suffix[2]) {
  case 'k': return FrameKind::Kernel;
  case 'i': return FrameKind::Inlined;
  case 'w': return FrameKind::Waker;
  case 'j':
  case '1': return FrameKind::Jit;   // async-profiler's mark for the C1 compiler
  case '0': return FrameKind::Plain; // and for the interpreter
  default: return std::nullopt;
  }
}

bool startsWithFrame(std::string_view frames, std::string_view spelling) {
  return !spelling.empty() && simd::startsWith(frames, spelling) &&
         (frames.size() == spelling.size() || frames[spelling.size()] == ';');
}

} // namespace

FoldedStacks::Position FoldedStacks::descend(Position from, std::string_view frames) {
  PrefixTree<StackId, FrameId>& stacks = builder_->stacks();
  auto [stack, isWaker] = from;
  while (!frames.empty()) {
    // Most frames repeat the turn that the last line took here, which one comparison shows without any hashing.
    const auto last = stacks.lastStep(stack);
    std::string_view spelling = last.node == kNone<StackId> || isWaker ? "" : spellingOfFrame_[last.key];
    if (startsWithFrame(frames, spelling)) {
      stack = last.node;
    } else {
      spelling = frames.substr(0, simd::find<';'>(frames));
      if (spelling == "--") {
        isWaker = true;
      } else if (!spelling.empty() && spelling != "-") {
        stack = stacks.child(stack, isWaker ? makeFrame(spelling, FrameKind::Waker) : frameSpelled(spelling));
      }
    }
    frames.remove_prefix(std::min(spelling.size() + 1, frames.size()));
  }
  return {.stack = stack, .isWaker = isWaker};
}

FrameId FoldedStacks::frameSpelled(std::string_view spelling) {
  const StringId id = spellings_.intern(spelling);
  if (indexOf(id) == frameOfSpelling_.size()) {
    frameOfSpelling_.add(makeFrame(spelling, FrameKind::Plain));
    spellingOfFrame_[frameOfSpelling_[id]] = spellings_[id];
  }
  return frameOfSpelling_[id];
}

FrameId FoldedStacks::makeFrame(std::string_view spelling, FrameKind unlessAnnotated) {
  const std::optional<FrameKind> annotation = annotationOf(spelling);
  if (annotation) spelling.remove_suffix(kAnnotationSize);
  const FunctionId function = builder_->function({.name = builder_->string(spelling)});
  const FrameId frame = builder_->frame({.function = function, .kind = annotation.value_or(unlessAnnotated)});
  if (indexOf(frame) == spellingOfFrame_.size()) spellingOfFrame_.add({});
  return frame;
}

} // namespace flamelet
