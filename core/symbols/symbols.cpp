#include "symbols/symbols.h"

#include "base/numbers.h"
#include "base/simd.h"
#include "base/text.h"

#include "symbols/argument_list.h"
#include "symbols/build_noise.h"
#include "symbols/demangle.h"
#include "symbols/placed_name.h"
#include "symbols/source_files.h"

#include <array>

namespace flamelet {
namespace {

// Fast path: true if the name needs no demangling or normalising, as most do not.
bool isPlain(std::string_view name) {
  std::array<char, 256 + simd::kPadding> padded{};
  if (name.empty() || name.size() > padded.size() - simd::kPadding || name.starts_with('_') || name.starts_with('/'))
    return false;
  const std::string_view copy(padded.data(), name.copy(padded.data(), name.size()));
  if (simd::find<':', '$', '#', '>', '\'', '+', ' '>(copy) < copy.size()) return false;
  if (name.ends_with(']') || (simd::find<'('>(copy) < copy.size() && name.ends_with(')'))) return false;
  // Every other kind of noise has a digit after a dot, a slash, two underscores, `0x` or a known word.
  for (size_t at = name.size() - 1; at > 0; --at) {
    if (!isDigit(name[at]) || isDigit(name[at - 1])) continue;
    const std::string_view before = name.substr(0, at);
    static constexpr auto kEnds =
        std::to_array<std::string_view>({".", "/", "__", ".func", "wrap", "Accessor", "Class", "tilt_"});
    for (const std::string_view end : kEnds) {
      if (before.back() == end.back() && before.ends_with(end)) return false;
    }
  }
  return !name.starts_with("0x");
}

std::string readableName(std::string_view stored) {
  // Clang's events for its passes end in a mangled name.
  const size_t word = stored.rfind(" _Z") + 1;
  const std::string_view event = stored.substr(0, word);
  stored.remove_prefix(word);
  std::optional<std::string> demangled = demangledRustV0(stored);
  if (!demangled) {
    // A clone's suffix and a symbol's version are no part of what is mangled.
    const size_t end = stored.contains("..") ? std::string_view::npos : stored.find_first_of(".@");
    const std::string_view suffix = end == std::string_view::npos || stored[end] == '.' ? "" : stored.substr(end);
    demangled = demangledItanium(stored.substr(0, end)).transform([&](const std::string& text) {
      return concat(withoutArgumentList(text.substr(0, text.ends_with(')') ? text.rfind(" (.") : text.size())), suffix);
    });
  }
  std::string name = demangled.value_or(std::string(withoutNativeArguments(stored)));
  undoRustEscapes(name);
  removeBuildNoise(name);
  return concat(event, name.empty() ? stored : name);
}

// Datadog's profiler for Node writes `(anonymous:L#12:C#5)`.
std::optional<Symbol> anonymousAtPlace(std::string_view stored) {
  constexpr std::string_view kStart = "(anonymous:L#";
  if (!stored.starts_with(kStart) || !stored.ends_with(')')) return std::nullopt;
  const auto numberAt = [&](size_t start) {
    const std::string_view digits = stored.substr(start, stored.find_first_of(":)", start) - start);
    return static_cast<uint32_t>(parseUnsigned(digits).value_or(0));
  };
  const size_t column = stored.find("C#");
  return Symbol{.name = std::string(kAnonymous),
                .line = numberAt(kStart.size()),
                .column = column == std::string_view::npos ? 0 : numberAt(column + 2),
                .isDeclaration = true};
}

Symbol symbolOf(std::string_view stored, const PlacedName& place) {
  Symbol symbol{
      .name = place.withoutLine,
      .stem = std::string(place.function.empty() ? kAnonymous : place.function),
      .fullName = std::string(
          place.isDeclaration && place.withoutLine.starts_with(place.file) && !place.file.empty() ? stored : ""),
      .file = place.file,
      .line = place.line,
      .column = place.column,
      .isDeclaration = place.isDeclaration};
  if (place.function.empty()) symbol.name.insert(0, kAnonymous);
  removeBuildNoise(symbol.name);
  removeBuildNoise(symbol.stem);
  return symbol;
}

} // namespace

Symbol readSymbol(std::string_view stored) {
  if (isPlain(stored)) return {.name = std::string(stored)};
  if (isAddress(stored)) return {.name = "[unknown]"};
  // py-spy's `0x7fe5cec4af16 (libc.so.6)`
  if (const size_t open = stored.find(" ("); stored.ends_with(')') && isAddress(stored.substr(0, open)))
    return {.name = unsymbolizedName(stored.substr(open + 2, stored.size() - open - 3))};
  if (std::optional<Symbol> anonymous = anonymousAtPlace(stored)) return *std::move(anonymous);
  const std::optional<PlacedName> place = parsePlacedName(stored);
  Symbol symbol = place ? symbolOf(stored, *place) : Symbol{.name = readableName(stored)};
  std::string stem = place ? symbol.stem : symbol.name;
  if (const uint64_t order = removeClosureNumbers(stem)) {
    symbol.fullName = symbol.name;
    removeClosureNumbers(symbol.name);
    symbol.closureOrder = order;
  } else {
    symbol.closureOrder = removeFamiliarNumbers(stem);
  }
  symbol.stem = stem == symbol.name ? "" : std::move(stem);
  return symbol;
}

Symbol readSymbol(const Profile& profile, const Function& function) {
  const std::string_view name = profile.strings[function.name];
  const std::string_view file = profile.strings[function.file];
  const bool startsWithFile = !file.empty() && name.size() > file.size() + 1 && name[file.size()] == '.' &&
                              name.starts_with(file) && file.contains('.') && !isSourceFile(file) &&
                              !profile.isOfSpans();
  return readSymbol(name.substr(startsWithFile ? file.size() + 1 : 0));
}

Symbol readSymbol(const Profile& profile, FrameId frame) {
  return readSymbol(profile, profile.functions[profile.frames[frame].function]);
}

bool isAnonymous(std::string_view stem) {
  if (!stem.ends_with(')') && !stem.ends_with('>') && !stem.ends_with('}')) return stem == "anonymous";
  return stem.ends_with(".<lambda>") ||
         isOneOf(stem, {kAnonymous, "(anonymous function)", "<anonymous>", "{closure}", "<lambda>", "<genexpr>",
                        "<listcomp>", "<dictcomp>", "<setcomp>"});
}

bool isAddress(std::string_view name) {
  return name.size() > 5 && name.starts_with("0x") &&
         name.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string_view::npos;
}

} // namespace flamelet
