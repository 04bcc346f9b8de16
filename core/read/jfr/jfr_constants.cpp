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
    const std::string owner = chunk_->text(chunk_->field(chunk_->field(method, "type"), "name"));
    std::string name = chunk_->text(chunk_->field(method, "name"));
    if (name.empty()) name = "[unknown]";
    // In the place of its class, a native function has its library. async-profiler gives it the signature `()L;`, and
    // may call a Java method's frame native too.
    const std::string signature = chunk_->text(chunk_->field(method, "descriptor"));
    const bool hasLibrary = style.isNative && isOneOf(signature, {"()L;", "(Lk;)L;", ""});
    if (!owner.empty()) name = concat(hasLibrary ? owner : sourceNameOf(owner), '.', name);
    const StringId library = hasLibrary ? builder_->string(owner) : StringId::Empty;
    Frame frame{.function = builder_->function({.name = builder_->string(name), .file = library})};
    if (library != StringId::Empty) frame.mapping = builder_->mapping({.path = library});
    return builder_->frame(frame);
  }));
}

StackId Constants::stackOf(Value trace) {
  return memoised(stacks_, trace, [&] {
    PlainVector<FrameId> leafFirst;
    std::optional<std::array<size_t, 3>> fields;
    chunk_->eachItem(trace, "frames", [&](const Record& record) {
      if (!fields)
        fields = {record.type->find({"method"}), record.type->find({"type"}), record.type->find({"lineNumber"})};
      const auto [method, type, line] = *fields;
      const Style style = styleOf(chunk_->valueOf(record, type));
      Frame frame = frameOf(chunk_->valueOf(record, method), style);
      frame.kind = style.kind;
      frame.line = std::max(static_cast<int32_t>(record.numberOr(line, 0)), 0);
      leafFirst.push_back(builder_->frame(frame));
    });
    if (chunk_->field(trace, "truncated").bits != 0) leafFirst.push_back(builder_->frameNamed(kTruncatedName));
    return builder_->stackOfLeafFirst(leafFirst);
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
