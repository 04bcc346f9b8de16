#include "read/folded/folded_stacks.h"

#include "base/simd.h"

#include <array>
#include <optional>

namespace flamelet::folded {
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
    // Fast path: most frames are the child last visited from this stack, which one comparison confirms without hashing.
    const auto last = stacks.lastStep(stack);
    if (last.node == kNone<StackId> && !isWaker && extendAtOnce(stack, frames)) continue;
    const bool isSpelled = last.node != kNone<StackId> && !isWaker && indexOf(last.key) < spellingOfFrame_.size();
    std::string_view spelling = isSpelled ? spellingOfFrame_[last.key] : "";
    if (startsWithFrame(frames, spelling)) {
      stack = last.node;
    } else {
      spelling = frames.substr(0, simd::find<';'>(frames));
      if (spelling == "--") {
        isWaker = true;
      } else if (!spelling.empty() && spelling != "-") {
        stack = stacks.child(stack, isWaker ? makeFrame(spelling, FrameKind::Waker)
                                            : frameSpelled(spellings_.intern(spelling)));
      }
    }
    frames.remove_prefix(std::min(spelling.size() + 1, frames.size()));
  }
  return {.stack = stack, .isWaker = isWaker};
}

// Under a stack that has no children yet, every frame needs a hash lookup. Batching them overlaps the cache misses.
bool FoldedStacks::extendAtOnce(StackId& stack, std::string_view& frames) {
  std::array<std::string_view, StringPool::kLargestBatch> spellings;
  std::array<StringId, StringPool::kLargestBatch> ids{};
  size_t count = 0;
  for (; count < spellings.size() && !frames.empty(); ++count) {
    spellings[count] = frames.substr(0, simd::find<';'>(frames));
    if (spellings[count].size() <= std::string_view("--").size()) break;
    frames.remove_prefix(std::min(spellings[count].size() + 1, frames.size()));
  }
  spellings_.internAll(std::span(spellings).first(count), ids);
  for (const StringId id : std::span(ids).first(count)) stack = builder_->stacks().child(stack, frameSpelled(id));
  return count > 0;
}

FrameId FoldedStacks::frameSpelled(StringId id) {
  if (indexOf(id) == frameOfSpelling_.size()) {
    frameOfSpelling_.add(makeFrame(spellings_[id], FrameKind::Plain));
    spellingOfFrame_[frameOfSpelling_[id]] = spellings_[id];
  }
  return frameOfSpelling_[id];
}

FrameId FoldedStacks::makeFrame(std::string_view spelling, FrameKind unlessAnnotated) {
  const std::optional<FrameKind> annotation = annotationOf(spelling);
  if (annotation) spelling.remove_suffix(kAnnotationSize);
  const FunctionId function = builder_->function({.name = builder_->string(spelling)});
  const FrameId frame = builder_->frame({.function = function, .kind = annotation.value_or(unlessAnnotated)});
  if (indexOf(frame) >= spellingOfFrame_.size()) spellingOfFrame_.resize(indexOf(frame) + 1);
  return frame;
}

} // namespace flamelet::folded
