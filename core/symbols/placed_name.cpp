#include "symbols/placed_name.h"

#include "base/numbers.h"
#include "base/text.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

#include <utility>

namespace flamelet {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

// Accepts any extension, so it is for a place that also has a line.
bool looksLikeFile(std::string_view text) {
  const size_t dot = text.rfind('.');
  return (text.starts_with('<') && text.ends_with('>')) || isSourceFile(text) || text.contains('/') ||
         (dot != kAbsent && dot + 1 < text.size() && isLower(text[dot + 1]));
}

bool isUnknownFile(std::string_view text) { return isOneOf(text, {"unknown", "(unknown)", "<internal>", "<unknown>"}); }

// Parses `file`, `file:line` or `file:line:column`.
PlacedName placeIn(std::string_view text) {
  PlacedName place{.file = text};
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = place.file.rfind(':');
    const std::optional<uint64_t> number =
        colon == kAbsent ? std::nullopt : parseUnsigned(place.file.substr(colon + 1));
    if (!number) break;
    place.column = std::exchange(place.line, static_cast<uint32_t>(*number));
    place.file = place.file.substr(0, colon);
  }
  place.isDeclaration = place.column != 0;
  return place;
}

// Parses `text`, a part of `name`, as the place of `function`.
std::optional<PlacedName> placedAt(std::string_view name, std::string_view function, std::string_view text) {
  PlacedName place = placeIn(text);
  const bool hasLine = place.file.size() < text.size();
  if (!isUnknownFile(place.file) && !(hasLine ? looksLikeFile(place.file) : isSourceFile(place.file)))
    return std::nullopt;
  const size_t start = text.data() - name.data();
  place.function = function;
  place.withoutLine = concat(name.substr(0, start + place.file.size()), name.substr(start + text.size()));
  if (isUnknownFile(place.file)) place.file = "";
  return place;
}

std::optional<PlacedName> inParentheses(std::string_view name) {
  const size_t open = name.ends_with(')') ? openingBracketOf(name, name.size() - 1) : kAbsent;
  if (open == kAbsent || open == 0) return std::nullopt;
  const std::string_view text = name.substr(open + 1, name.size() - open - 2);
  // With neither a space nor a line, it is an argument list.
  if (text.empty() || isUnknownFile(text) || (name[open - 1] != ' ' && !isDigit(text.back()))) return std::nullopt;
  return placedAt(name, trimEnd(name.substr(0, open)), text);
}

std::optional<PlacedName> aroundDash(std::string_view name) {
  const size_t dash = name.find(" - ");
  if (dash == kAbsent) return std::nullopt;
  const std::string_view left = name.substr(0, dash);
  const std::string_view right = name.substr(dash + 3);
  // `Cart.c - cart.rb:3` could be read either way, so the side with a line goes first.
  if (placeIn(left).file == left) {
    if (std::optional<PlacedName> place = placedAt(name, left, right)) return place;
  }
  return placedAt(name, right, left);
}

std::optional<PlacedName> beforeLineInParentheses(std::string_view name) {
  const size_t close = name.find("): ");
  const size_t open = close == kAbsent ? kAbsent : name.rfind('(', close);
  const std::optional<uint64_t> line =
      open == kAbsent ? std::nullopt : parseUnsigned(name.substr(open + 1, close - open - 1));
  if (!line || !looksLikeFile(name.substr(0, open))) return std::nullopt;
  return PlacedName{.function = name.substr(close + 3),
                    .file = name.substr(0, open),
                    .line = static_cast<uint32_t>(*line),
                    .isDeclaration = true,
                    .withoutLine = concat(name.substr(0, open), name.substr(close + 1))};
}

std::optional<PlacedName> ofPythonMap(std::string_view name) {
  const size_t colon = name.starts_with("py::") ? name.find(':', 4) : kAbsent;
  return colon == kAbsent ? std::nullopt : placedAt(name, name.substr(4, colon - 4), name.substr(colon + 1));
}

std::optional<PlacedName> betweenColons(std::string_view name) {
  PlacedName place = placeIn(name);
  const size_t colon = place.file.rfind(':');
  if (place.file == name || colon == kAbsent) return std::nullopt;
  place.withoutLine = place.file;
  place.function = place.file.substr(colon + 1);
  place.file = place.file.substr(0, colon);
  // Pyroscope writes V8's `(idle)` as `:(idle):0`.
  if (place.file.empty() && place.function.starts_with('('))
    return PlacedName{.function = place.function, .withoutLine = std::string(place.function)};
  const bool isFile = isScriptFile(place.file) || (place.file.starts_with('<') && place.file.ends_with('>'));
  return isFile && !place.function.contains('/') && place.column == 0 ? std::optional(place) : std::nullopt;
}

// V8 starts a name with the kind of code and a mark for the compiler, so one function has several names in one run.
std::string_view withoutV8Tier(std::string_view name) {
  if (!startsWithAny(name, {"JS:", "LazyCompile:", "Function:", "InterpretedFunction:", "Script:", "Eval:"}))
    return name;
  name.remove_prefix(name.find(':') + 1);
  return name.substr(std::min(name.find_first_not_of("~^+*'"), name.size()));
}

std::optional<PlacedName> afterSpace(std::string_view stored) {
  const std::string_view name = withoutV8Tier(stored);
  // An absolute path may have spaces of its own.
  size_t space = std::min(name.find(" /"), name.find(" file:"));
  if (const size_t drive = name.find(":\\"); drive != kAbsent && drive >= 2 && name[drive - 2] == ' ')
    space = drive - 2;
  if (space == kAbsent) space = name.rfind(' ');
  const bool isAllPath = name.starts_with('/') || name.substr(std::min<size_t>(1, name.size())).starts_with(":\\");
  if (space == kAbsent || isAllPath) return std::nullopt;
  std::optional<PlacedName> place = placedAt(name, name.substr(0, space), name.substr(space + 1));
  const bool isV8 = name.size() < stored.size();
  // Code from `eval` has no file, and a module may have any name.
  if (const PlacedName other = placeIn(name.substr(space + 1)); isV8 && !place && other.line != 0) {
    place = other;
    place->function = name.substr(0, space);
    place->withoutLine = trimEnd(name.substr(0, space + 1 + other.file.size()));
  }
  // `connect db.example.com:5432` has no source place.
  if (!place || !(isV8 || isSourceFile(place->file))) return std::nullopt;
  place->isDeclaration |= isV8 || isJavaScriptFile(place->file);
  return place;
}

// `{closure:/srv/a.php:3}` from PHP 8.4, and `{closure:/srv/a.php(3)}` from Excimer.
std::optional<PlacedName> ofPhpClosure(std::string_view name) {
  constexpr std::string_view kStart = "{closure:";
  const size_t mark = name.starts_with(kStart) && name.ends_with('}') ? name.find_last_of(":(") : kAbsent;
  if (mark == kAbsent || mark < kStart.size()) return std::nullopt;
  const std::optional<uint64_t> line = parseUnsigned(name.substr(mark + 1, name.find_first_of(")}", mark) - mark - 1));
  if (!line) return std::nullopt;
  return PlacedName{.function = "{closure}",
                    .file = name.substr(kStart.size(), mark - kStart.size()),
                    .line = static_cast<uint32_t>(*line),
                    .isDeclaration = true,
                    .withoutLine = concat(name.substr(0, mark), '}')};
}

// After these words comes a place, whatever it looks like: they are Flamelet's own for an anonymous function, and
// Clang's for an #include.
std::optional<PlacedName> afterKnownWord(std::string_view name) {
  const std::string_view word = name.substr(0, name.find(' '));
  if (word.size() == name.size() || !(isAnonymous(word) || word == "Source")) return std::nullopt;
  PlacedName place = placeIn(name.substr(word.size() + 1));
  if (word == "Source" ? place.file.find_first_of("/\\") == kAbsent : place.line == 0) return std::nullopt;
  place.function = word;
  place.withoutLine = name.substr(0, word.size() + 1 + place.file.size());
  return place;
}

// PHP names the top level of a script for its path.
std::optional<PlacedName> ofScript(std::string_view name) {
  if (!name.starts_with('/') || !isScriptFile(name)) return std::nullopt;
  return PlacedName{.function = kTopLevel, .file = name, .withoutLine = std::string(name)};
}

std::optional<PlacedName> withLineOnly(std::string_view name) {
  PlacedName place = placeIn(name);
  if (place.file == name || place.file.contains(' ') || !looksLikeFile(baseName(place.file))) return std::nullopt;
  place.withoutLine = place.function = place.file;
  if (!isSourceFile(place.file)) place.file = "";
  return place;
}

} // namespace

std::optional<PlacedName> parsePlacedName(std::string_view name) {
  // Fast path: every form has a space, ends in a line or a bracket, or starts in one of these ways.
  if (name.empty() || !(name.contains(' ') || isDigit(name.back()) || name.ends_with(')') || name.ends_with('}') ||
                        name.starts_with('/') || name.starts_with("py::")))
    return std::nullopt;
  for (const auto parse : {ofPhpClosure, aroundDash, inParentheses, afterKnownWord, beforeLineInParentheses,
                           ofPythonMap, betweenColons, afterSpace, withLineOnly, ofScript}) {
    if (std::optional<PlacedName> place = parse(name)) return place;
  }
  return std::nullopt;
}

} // namespace flamelet
