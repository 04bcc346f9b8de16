#include "read/jfr/jfr_constants.h"

#include "base/text.h"

namespace flamelet::jfr {
namespace {

template <class Result>
Result memoised(Column<ConstantId, std::optional<Result>>& results, Value value, const std::invocable auto& compute) {
  if (value.constant == kNone<ConstantId>) return compute();
  std::optional<Result>& result = results[value.constant];
  if (!result) result = compute();
  return *result;
}

// `java/util/Map` is `java.util.Map`, `[[B` is `byte[][]`, and `[Ljava/util/Map;` is `java.util.Map[]`.
std::string sourceNameOf(std::string_view internal) {
  const size_t dimensions = std::min(internal.find_first_not_of('['), internal.size());
  std::string name(internal.substr(dimensions));
  if (dimensions > 0 && name.starts_with('L') && name.ends_with(';')) name = name.substr(1, name.size() - 2);
  for (const std::string_view primitive :
       {"Zboolean", "Bbyte", "Cchar", "Sshort", "Iint", "Jlong", "Ffloat", "Ddouble"}) {
    if (dimensions > 0 && name == primitive.substr(0, 1)) name = primitive.substr(1);
  }
  std::ranges::replace(name, '/', '.');
  for (size_t dimension = 0; dimension < dimensions; ++dimension) name += "[]";
  return name;
}

} // namespace

Constants::Constants(const Chunk* chunk, ProfileBuilder* builder)
    : chunk_(chunk), builder_(builder), stacks_(chunk->constantCount()), names_(chunk->constantCount()),
      styles_(chunk->constantCount()), methods_(chunk->constantCount()) {
  chunk->eachConstant("jdk.types.FrameType", [&](Value type) {
    isFromAsyncProfiler_ |= chunk->text(chunk->field(type, "description")) == "Kernel";
  });
}

Constants::Style Constants::styleOf(Value frameType) {
  return memoised(styles_, frameType, [&]() -> Style {
    const std::string description = chunk_->text(chunk_->field(frameType, "description"));
    if (description == "Kernel") return {.kind = FrameKind::Kernel, .isNative = true};
    if (description == "Inlined") return {.kind = FrameKind::Inlined};
    if (description.ends_with("compiled")) return {.kind = FrameKind::Jit};
    // For the JDK, "Native" is a Java method that is declared native.
    return {.isNative = description == "C++" || (description == "Native" && isFromAsyncProfiler_)};
  });
}

Frame Constants::frameOf(Value method, Style style) {
  return builder_->frameAt(memoised(methods_, method, [&] {
    const Value owner = chunk_->field(method, "type");
    const std::string name = chunk_->text(chunk_->field(method, "name"));
    // In the place of its class, a native function has its library. async-profiler gives it the signature `()L;`, and
    // may call a Java method's frame native too.
    const bool hasLibrary =
        style.isNative && isOneOf(chunk_->text(chunk_->field(method, "descriptor")), {"()L;", "(Lk;)L;", ""});
    const StringId library =
        hasLibrary ? builder_->string(chunk_->text(chunk_->field(owner, "name"))) : StringId::Empty;
    const std::string_view prefix = builder_->text(hasLibrary ? library : classNameOf(owner));
    Frame frame{.function = builder_->function(
                    {.name = builder_->string(prefix.empty() ? name : concat(prefix, '.', name)), .file = library})};
    if (library != StringId::Empty) frame.mapping = builder_->mapping({.path = library});
    return builder_->frame(frame);
  }));
}

FrameId Constants::currentFrame() {
  const auto [method, type, line] = frameFields_;
  const uint32_t index = places_.intern(
      {.method = frame_.numberOr(method, 0), .type = frame_.numberOr(type, 0), .line = frame_.numberOr(line, 0)});
  if (index < frames_.size()) return frames_[index];
  const Style style = styleOf(chunk_->valueOf(frame_, type));
  Frame frame = frameOf(chunk_->valueOf(frame_, method), style);
  frame.kind = style.kind;
  frame.line = std::max(static_cast<int32_t>(frame_.numberOr(line, 0)), 0);
  frames_.push_back(builder_->frame(frame));
  return frames_.back();
}

// Stacks repeat the same frames, and comparing a frame's bytes is faster than decoding them.
[[gnu::always_inline]] inline FrameId Constants::takeFrame(std::string_view& bytes) {
  constexpr uint64_t kSixBytes = 0xffff'ffff'ffffU; // usually the method and the line
  RecentFrame& recent =
      recent_[mix(0, simd::wordAt<uint64_t>(std::to_address(bytes.begin())) & kSixBytes) % recent_.size()];
  if (recent.bytes.empty() || !simd::startsWith(bytes, recent.bytes))
    recent = {.bytes = bytes.substr(0, chunk_->decodeItem(frameType_, bytes, frame_)), .frame = currentFrame()};
  bytes.remove_prefix(recent.bytes.size());
  return recent.frame;
}

StackId Constants::stackOf(Value trace) {
  return memoised(stacks_, trace, [&] {
    leafFirst_.resize(0, {});
    Chunk::Items frames = chunk_->itemsOf(trace, "frames");
    if (frames.count > 0 && std::exchange(frameType_, frames.type) != frames.type) {
      const Type& type = chunk_->metadata().types[frames.type];
      frameFields_ = {type.find({"method"}), type.find({"type"}), type.find({"lineNumber"})};
      recent_ = {};
    }
    for (; frames.count > 0; --frames.count) leafFirst_.push_back(takeFrame(frames.bytes));
    if (chunk_->field(trace, "truncated").bits != 0) leafFirst_.push_back(builder_->frameNamed(kTruncatedName));
    return builder_->stackOfLeafFirst(leafFirst_);
  });
}

StringId Constants::threadNameOf(Value thread) {
  return memoised(names_, thread, [&] {
    const std::string name = chunk_->text(chunk_->field(thread, "javaName"));
    return builder_->string(name.empty() ? chunk_->text(chunk_->field(thread, "osName")) : name);
  });
}

StringId Constants::classNameOf(Value type) {
  return memoised(names_, type,
                  [&] { return builder_->string(sourceNameOf(chunk_->text(chunk_->field(type, "name")))); });
}

StringId Constants::stateOf(Value state) {
  return memoised(names_, state, [&] {
    const std::string name = chunk_->text(chunk_->field(state, "name"));
    return builder_->string(name == "STATE_DEFAULT" ? "" : withoutPrefix(name, "STATE_"));
  });
}

} // namespace flamelet::jfr
