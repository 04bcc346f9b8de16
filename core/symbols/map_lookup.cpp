#include "symbols/map_lookup.h"

#include "base/glob_table.h"
#include "base/text.h"

namespace flamelet {
namespace {

// As long as ` = async function* `, which may stand between a name and the parameters.
constexpr uint32_t kLongestKeywords = 20;

std::string_view takeIdentifier(std::string_view& text) {
  const auto isPart = [](char byte) { return isIdentifierPart(byte) || byte == '#'; };
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, isPart));
  text = trimStart(text.substr(word.size()));
  return word;
}

// Removes keywords such as `export async`, and returns the word after them.
std::string_view takeHead(std::string_view& text) {
  for (;;) {
    text = trimStart(withoutPrefix(trimStart(text), "*"));
    const std::string_view word = takeIdentifier(text);
    const bool isModifier = matchesAny(word, "export|default|async|static|public|private|protected|override|get|set");
    if (!isModifier || text.starts_with('(')) return word;
  }
}

// Removes the text up to the bracket that closes its first character. False if that is not found.
bool takeBrackets(std::string_view& text, char closing) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += (text[at] == text.front() ? 1 : 0) - (text[at] == closing && (at == 0 || text[at - 1] != '=') ? 1 : 0);
    if (depth > 0) continue;
    text = trimStart(text.substr(at + 1));
    return true;
  }
  return false;
}

bool isAssignment(std::string_view word, std::string_view rest) {
  return !word.empty() && rest.starts_with('=') && !startsWithAny(rest, {"==", "=>"});
}

bool startsFunction(std::string_view text) {
  constexpr size_t kLongestSignature = 2000;
  text = text.substr(0, kLongestSignature);
  std::string_view word = takeHead(text);
  if (isAssignment(word, text)) word = takeHead(text = text.substr(1));
  if (isOneOf(word, {"function", "class"}) || (!word.empty() && text.starts_with("=>"))) return true;
  if (matchesAny(word, "if|for|while|switch|catch")) return false;
  if (word.empty() && text.starts_with('[') && !takeBrackets(text, ']')) return false;
  if (text.starts_with('<') && !takeBrackets(text, '>')) return false;
  return text.starts_with('(') && takeBrackets(text, ')') && startsWithAny(text, {"{", "=>", ":"});
}

// The name in `const total = `; empty if the text ends in anything else.
std::string_view variableAtEndOf(std::string_view text) {
  text = trimEnd(withoutSuffix(trimEnd(withoutSuffix(text, "(")), "async"));
  if (!text.ends_with('=')) return "";
  text = trimEnd(withoutSuffix(text, "="));
  size_t start = text.size();
  while (start > 0 && isIdentifierPart(text[start - 1])) --start;
  const std::string_view before = trimEnd(text.substr(0, start));
  return before.ends_with("const") || before.ends_with("let") || before.ends_with("var") ? text.substr(start) : "";
}

// The text from the keyword of the class that has a member at `offset`, found by indentation; empty if none is.
std::string_view classAround(std::string_view content, size_t offset) {
  size_t indent = SIZE_MAX;
  for (std::string_view before = content.substr(0, offset); !before.empty() && indent > 0;) {
    const size_t start = before.rfind('\n') + 1;
    const std::string_view line = before.substr(start);
    const std::string_view code = trimStart(line);
    const bool isMemberLine = indent == SIZE_MAX;
    before = before.substr(0, start - std::min<size_t>(start, 1));
    // A long head may end on a line of its own.
    if (!isMemberLine && (code.empty() || startsWithAny(code, {"/", "*", "{", ">", ")", "}"}))) continue;
    if (line.size() - code.size() >= indent) continue;
    indent = line.size() - code.size();
    if (const size_t at = line.rfind("class "); at != std::string_view::npos) return content.substr(start + at);
    if (!isMemberLine) break;
  }
  return "";
}

// V8 names a function that is assigned to a property as in `Cart.total`.
std::string_view lastPartOf(std::string_view name) { return name.substr(name.find_last_of(". ") + 1); }

} // namespace

std::span<const SourceMap::Segment> MapLookup::segmentsOf(uint32_t line) const {
  return std::ranges::equal_range(map_->segments, line - 1, {}, &Segment::line);
}

const SourceMap::Segment* MapLookup::at(uint32_t line, uint32_t column) const {
  const std::span<const Segment> segments = segmentsOf(line);
  const auto after = std::ranges::upper_bound(segments, column - 1, {}, &Segment::column);
  return after == segments.begin() || std::prev(after)->source == SourceMap::kAbsent ? nullptr : &*std::prev(after);
}

const SourceMap::Segment* MapLookup::atLine(uint32_t line, uint32_t source) const {
  constexpr uint32_t kLongestStatement = 4;
  constexpr size_t kMostSegments = 200;
  const std::span<const Segment> segments = segmentsOf(line);
  const auto isNear = [&](const Segment& segment) {
    return segment.source == source && segment.sourceLine - segments.front().sourceLine < kLongestStatement;
  };
  const bool isOneStatement =
      !segments.empty() && segments.size() <= kMostSegments && std::ranges::all_of(segments, isNear);
  return isOneStatement ? &segments.front() : nullptr;
}

const SourceMap::Segment* MapLookup::startOf(const GeneratedFunction& function) const {
  const Segment* const start = at(function.line, function.column);
  const bool isNear =
      start != nullptr && function.column - 1 - start->column <= function.name.size() + kLongestKeywords;
  return isNear ? start : nullptr;
}

std::optional<size_t> MapLookup::offsetOf(const Segment& segment) {
  const std::string_view content = map_->contents[segment.source];
  auto& [lineStarts, isAscii] = texts_[segment.source];
  if (lineStarts.empty()) {
    lineStarts.push_back(0);
    for (size_t at = 0; at < content.size(); ++at) {
      if (content[at] == '\n') lineStarts.push_back(static_cast<uint32_t>(at + 1));
      isAscii &= static_cast<uint8_t>(content[at]) < 0x80;
    }
  }
  if (segment.sourceLine >= lineStarts.size()) return std::nullopt;
  uint64_t offset = lineStarts[segment.sourceLine];
  if (isAscii) offset += segment.sourceColumn;
  for (uint32_t units = 0; !isAscii && units < segment.sourceColumn && offset < content.size();) {
    const int size = std::max(std::countl_one(static_cast<uint8_t>(content[offset])), 1);
    units += size == 4 ? 2 : 1;
    offset += size;
  }
  return offset < content.size() ? std::optional<size_t>(offset) : std::nullopt;
}

std::optional<bool> MapLookup::hasFunctionInText(const GeneratedFunction& function) {
  const Segment& start = *startOf(function);
  const std::string_view path = map_->sources[start.source];
  const std::string_view content = map_->contents[start.source];
  if (content.empty() || !matchesAny(path.substr(0, path.find('?')), "*.js|*.mjs|*.cjs|*.jsx|*.ts|*.mts|*.cts|*.tsx"))
    return std::nullopt;
  const std::optional<size_t> offset = offsetOf(start);
  // A minifier drops the brackets of `(item) =>`, and then has the place of the parameter.
  return offset && (startsFunction(content.substr(*offset)) ||
                    (*offset > 0 && content[*offset - 1] == '(' && startsFunction(content.substr(*offset - 1))));
}

bool MapLookup::isAtToken(const GeneratedFunction& function) const {
  const size_t gap = function.column - 1 - startOf(function)->column;
  return gap == 0 || gap == lastPartOf(function.name).size() || gap >= std::string_view("function").size();
}

// Finds the names that no segment near the function has: that of an inlined function, and a constructor's class.
std::string MapLookup::nameInText(const Segment& start) {
  const std::optional<size_t> offset = offsetOf(start);
  if (!offset) return "";
  const std::string_view content = map_->contents[start.source];
  std::string_view text = content.substr(*offset);
  std::string_view word = takeHead(text);
  const bool isConstructor = word == "constructor" || trimEnd(content.substr(0, *offset)).ends_with("constructor");
  if (isConstructor) {
    text = classAround(content, *offset);
    word = takeIdentifier(text);
  }
  if (!isOneOf(word, {"function", "class"})) return "";
  text = trimStart(withoutPrefix(text, "*"));
  const std::string_view name = takeIdentifier(text);
  return std::string(name == "extends" ? "" : name);
}

// Looks for the segment of the identifier that V8 took the name from, as in `function a(` or `a=(`.
std::string MapLookup::nameInSegments(const GeneratedFunction& function, const Segment& start) const {
  const std::string_view name = function.name;
  const size_t headSize = std::min(name.find('.'), name.size());
  const size_t reach = name.size() + kLongestKeywords + (headSize < name.size() ? sizeof ".prototype" : 0);
  const uint32_t column = function.column - 1;
  const auto renamedBy = [&](const Segment& segment) {
    return concat(map_->names[segment.name], name.substr(headSize));
  };
  if (headSize == name.size() && start.column + name.size() == column)
    return start.name == SourceMap::kAbsent ? std::string(name) : renamedBy(start);
  uint32_t next = column;
  const std::span<const Segment> before(segmentsOf(function.line).data(), &start + 1);
  for (const Segment& segment : before | std::views::reverse) {
    if (segment.column == column) continue;
    if (column - segment.column > reach || segment.source != start.source || start.sourceLine - segment.sourceLine > 1)
      break;
    const uint32_t room = std::exchange(next, segment.column) - segment.column;
    if (column - segment.column < name.size()) continue;
    // Some maps name properties too, as in `a.prototype.total=function(`.
    const std::string_view own = segment.name == SourceMap::kAbsent ? "" : std::string_view(map_->names[segment.name]);
    if (!own.empty() && (own == "prototype" || name.contains(concat('.', own)))) continue;
    if (segment.name != SourceMap::kAbsent) return room >= headSize ? renamedBy(segment) : std::string(name);
    // The identifier has a segment and no name, so it was not changed.
    if (room >= headSize && room <= headSize + 1) break;
  }
  return std::string(name);
}

std::string MapLookup::originalName(const GeneratedFunction& function) {
  const Segment& start = *startOf(function);
  // V8's own names, such as `get total` and `<static_initializer>`, are not identifiers.
  if (function.name.contains(' ') || function.name.starts_with('<')) return std::string(function.name);
  if (std::string name = nameInText(start); !name.empty()) return name;
  if (function.name.empty()) return "";
  const std::optional<size_t> offset = function.name.contains('.') ? std::nullopt : offsetOf(start);
  const std::string_view assigned =
      variableAtEndOf(std::string_view(map_->contents[start.source]).substr(0, offset.value_or(0)));
  std::string_view rest = std::string_view(map_->contents[start.source]).substr(offset.value_or(0));
  if (const std::string_view word = takeIdentifier(rest); offset && isAssignment(word, rest)) return std::string(word);
  return assigned.empty() ? nameInSegments(function, start) : std::string(assigned);
}

} // namespace flamelet
