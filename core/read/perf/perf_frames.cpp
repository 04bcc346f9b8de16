#include "read/perf/perf_frames.h"

#include "base/numbers.h"
#include "base/text.h"
#include "symbols/argument_list.h"

namespace flamelet::perf {
namespace {

FrameKind kindOf(std::string_view module) {
  const std::string_view name = baseName(module);
  if (module == "inlined") return FrameKind::Inlined;
  if ((name.starts_with("perf-") && name.ends_with(".map")) || startsWithAny(name, {"jitted-", "[JIT]"}))
    return FrameKind::Jit;
  const bool isOfProcess = startsWithAny(module, {"[unknown", "[vdso", "[vsyscall", "[heap", "[stack", "[anon"});
  const bool isKernel =
      module.starts_with('[') || name.starts_with("vmlinux") || name.ends_with(".ko") || name.contains(".ko.");
  return isKernel && !isOfProcess ? FrameKind::Kernel : FrameKind::Plain;
}

// Finds the `->` with which perf-map-agent joins an inlined method to its caller, and not an operator or a return type.
size_t lastInliningArrow(std::string_view symbol) {
  const size_t arrow = symbol.rfind("->");
  if (arrow == std::string_view::npos || arrow == 0 || arrow + 2 == symbol.size()) return std::string_view::npos;
  return symbol[arrow - 1] == ' ' || symbol.substr(0, arrow).ends_with("operator") ? std::string_view::npos : arrow;
}

std::string nameOf(std::string_view symbol, std::string_view module, bool isJava) {
  if (symbol.empty() || symbol == "[unknown]")
    return module.empty() || module == "[unknown]" ? "[unknown]" : concat('[', baseName(module), ']');
  if (symbol.starts_with('L') && symbol.contains('/') && (isJava || symbol.contains(";::"))) symbol.remove_prefix(1);
  std::string name(withoutArgumentList(symbol));
  std::erase_if(name, [](char byte) { return byte == '"' || byte == '\''; });
  // The semicolon in Rust's `[u8; 4]` stays.
  for (size_t at = name.find(';'); at != std::string::npos; at = name.find(';', at + 1)) {
    if (name[at + 1] != ' ') name[at] = ':';
  }
  return name.empty() ? std::string(symbol) : name;
}

} // namespace

void Frames::append(const FrameLine& line, bool isJava, std::vector<FrameId>& stack) {
  key_ = line.symbol;
  key_ += isJava ? '\r' : '\n';
  key_ += line.module.value_or("");
  const StringId id = keys_.intern(key_);
  if (indexOf(id) == symbols_.size()) symbols_.add(parseSymbol(line, isJava));
  const Symbol& symbol = symbols_[id];
  const MappingId mapping =
      mappings_.hasRanges() ? mappingOf(symbol, line) : builder_->frameAt(symbol.frames.front()).mapping;
  for (const FrameId elsewhere : symbol.frames) {
    Frame frame = builder_->frameAt(elsewhere);
    frame.mapping = mapping;
    frame.address = line.address;
    stack.push_back(builder_->frame(frame));
  }
}

bool Frames::appendIfKnown(std::string_view line, bool isJava, std::vector<FrameId>& stack) {
  // A function usually has the caller that it had before, which saves hashing the line.
  StringId id = knownLines_[lastLine_].next;
  if (!simd::equal(lines_[id], line)) id = lines_.find(line);
  if (id == kNone<StringId> || knownLines_[id].context != contextOf(isJava)) return false;
  knownLines_[std::exchange(lastLine_, id)].next = id;
  stack.push_back(knownLines_[id].frame);
  return true;
}

void Frames::remember(std::string_view line, bool isJava, FrameId frame) {
  constexpr size_t kMostText = size_t{32} << 20U;
  const StringId id = sizeOfLines_ < kMostText ? lines_.intern(line) : lines_.find(line);
  if (id == kNone<StringId>) return;
  if (indexOf(id) == knownLines_.size()) sizeOfLines_ += line.size();
  knownLines_.resize(lines_.size());
  knownLines_[id] = {.frame = frame, .context = contextOf(isJava)};
  knownLines_[std::exchange(lastLine_, id)].next = id;
}

Frames::Symbol Frames::parseSymbol(const FrameLine& line, bool isJava) {
  const std::string_view module = line.module.value_or("");
  const FrameKind kind = kindOf(module);
  const bool isBinary = module != "[unknown]" && kind != FrameKind::Inlined;
  Symbol symbol{.binary = builder_->string(isBinary ? module : ""), .isKernel = kind == FrameKind::Kernel};
  const MappingId mapping = mappingOf(symbol, line);
  // A JIT's map has the process id in its name, so as a file it would keep two runs' functions apart.
  const StringId file = kind == FrameKind::Jit ? StringId::Empty : symbol.binary;
  for (std::string_view rest = line.symbol;;) {
    const size_t arrow = kind == FrameKind::Jit ? lastInliningArrow(rest) : std::string_view::npos;
    const bool isOutermost = arrow == std::string_view::npos;
    const std::string name = nameOf(rest.substr(isOutermost ? 0 : arrow + 2), module, isJava);
    symbol.frames.push_back(
        builder_->frame({.function = builder_->function({.name = builder_->string(name), .file = file}),
                         .mapping = mapping,
                         .address = line.address,
                         .kind = isOutermost ? kind : FrameKind::Inlined}));
    if (isOutermost) return symbol;
    rest = rest.substr(0, arrow);
  }
}

MappingId Frames::mappingOf(const Symbol& symbol, const FrameLine& line) {
  return mappings_.find(symbol.binary, line.address, line.isInCallGraph && !symbol.isKernel);
}

std::optional<FrameId> Frames::atSourceLine(FrameId frame, std::string_view line) {
  constexpr std::string_view kInlined = " (inlined)";
  if (!line.starts_with("  ")) return std::nullopt;
  Frame placed = builder_->frameAt(frame);
  if (line.ends_with(kInlined)) {
    placed.kind = FrameKind::Inlined;
    line.remove_suffix(kInlined.size());
  }
  // Where it knows no line, perf prints `libc.so[4f2a]` or `work+12`.
  line = trimStart(line);
  const size_t mark = line.find_last_of(":[+");
  if (mark == std::string_view::npos) return std::nullopt;
  const std::optional<uint64_t> number = parseUnsigned(line.substr(mark + 1));
  if (!number && !line.ends_with(']')) return std::nullopt;
  if (line[mark] == ':' && number.value_or(0) > 0) {
    placed.line = static_cast<uint32_t>(number.value_or(0));
    placed.function = builder_->function(
        {.name = builder_->functionAt(placed.function).name, .file = builder_->string(line.substr(0, mark))});
  }
  return builder_->frame(placed);
}

} // namespace flamelet::perf
