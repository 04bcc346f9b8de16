#include "source/line_checks.h"

#include "base/sort.h"
#include "symbols/names.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

constexpr uint32_t kLongestFunction = 400;

bool hasWord(std::string_view line, std::string_view word) {
  for (size_t at = line.find(word); at != std::string_view::npos; at = line.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !isIdentifierPart(line[at - 1])) && (end == line.size() || !isIdentifierPart(line[end])))
      return true;
  }
  return false;
}

size_t indentOf(std::string_view line) { return line.size() - trimStart(line).size(); }

bool isComment(std::string_view code) { return startsWithAny(code, {"//", "# ", "/*", "* "}); }

// A line of code that neither ends a statement nor opens a block, such as a return type.
bool leadsOn(std::string_view code) {
  return !code.empty() && !isComment(code) && !std::string_view(";{}:)").contains(code.back());
}

// Decorators or a return type may come before the name, and an arrow function's name before its parameters.
bool isDeclaredNear(const LineCosts& costs, const SourceText& text, std::string_view name) {
  constexpr uint32_t kLongestHead = 30;
  const auto codeAt = [&](uint32_t number) { return trim(text.line(number).value_or("")); };
  const std::string_view first = codeAt(costs.declaration);
  // V8 and bundlers also name a function after its class or its module.
  if (isJavaScriptFile(costs.file) && (hasWord(first, "constructor") || hasWord(first, "default"))) return true;
  const std::string_view before = codeAt(costs.declaration - 1);
  if (hasWord(before, name) && (leadsOn(before) || first.starts_with('{'))) return true;
  const bool isDecorated = startsWithAny(first, {"@", "#[", "["});
  for (uint32_t number = costs.declaration; number - costs.declaration < kLongestHead; ++number) {
    const std::string_view code = codeAt(number);
    if (hasWord(code, name) && !isComment(code)) return true;
    if (isDecorated ? code.empty() : !leadsOn(code)) break;
  }
  return false;
}

// The function whose `def` encloses a line, unless that is `name` or within it. Python inlines nothing.
std::string_view otherDefinitionAround(const SourceText& text, uint32_t line, std::string_view name) {
  std::string_view other;
  size_t indent = SIZE_MAX;
  for (uint32_t number = line; number > 0 && indent > 0 && line - number < kLongestFunction; --number) {
    const std::string_view own = trimEnd(text.line(number).value_or(""));
    const std::string_view code = withoutPrefix(trimStart(own), "async ");
    if (code.empty() || isComment(code) || code.starts_with(')') || indentOf(own) >= indent) continue;
    indent = indentOf(own);
    if (startsWithAny(code, {"def ", "class "}) && hasWord(code.substr(0, code.find('(')), name)) return "";
    if (other.empty() && code.starts_with("def ")) other = code.substr(4, code.find('(') - 4);
  }
  return other;
}

uint32_t firstLineOf(const LineCosts& costs, const SourceText& text, std::string_view name) {
  const uint32_t first = costs.lines.empty() ? costs.declaration : costs.lines.begin()->first;
  if (costs.declaration != 0) return std::min(costs.declaration, first);
  // Looks at the lines that open the blocks around the first one with cost.
  const size_t deepest = indentOf(text.line(first).value_or(""));
  size_t indent = deepest;
  for (uint32_t number = first; !name.empty() && number > 0 && first - number < kLongestFunction; --number) {
    const std::string_view line = trimEnd(text.line(number).value_or(""));
    if (line.empty() || indentOf(line) >= deepest || indentOf(line) > indent) continue;
    if (hasWord(line, name)) return number;
    indent = indentOf(line);
  }
  return first;
}

// The body goes on while it is indented, and may end in a bracket or `end`.
uint32_t lastLineOf(const SourceText& text, uint32_t first, uint32_t last) {
  const size_t indent = indentOf(text.line(first).value_or(""));
  const uint32_t from = last;
  for (uint32_t number = from + 1; number - from < kLongestFunction && text.line(number); ++number) {
    const std::string_view line = trimEnd(text.line(number).value_or(""));
    if (line.empty()) continue;
    const std::string_view code = trimStart(line);
    const bool isClosing = startsWithAny(code, {"}", ")"}) || code == "end";
    const bool opensBody = (isClosing || code == "{") && (code.ends_with('{') || code.ends_with(':'));
    if (indentOf(line) <= indent && !isClosing && !opensBody) break;
    last = number;
    if (indentOf(line) <= indent && !opensBody) break;
  }
  return last;
}

// Where one function of one side is declared, or where it makes one of its calls.
struct Site {
  GroupId function{};
  GroupId callee{}; // empty for the declaration
  uint32_t line = 0;
  uint32_t side = 0;
  double samples = 0;
};

void addSites(const QueryResult& result, const Metric& metric, uint32_t side, std::string_view file,
              std::vector<Site>& sites) {
  const StackTree& stacks = result.stacks;
  const Column<StackId, double> widths = stackWidthsOf(stacks, metric.values, nullptr);
  Column<FrameId, std::pair<uint32_t, uint32_t>> known(result.profile->frames.size(), {UINT32_MAX, 0});
  const auto linesOf = [&](StackId stack) -> std::pair<uint32_t, uint32_t> {
    const FrameId frame = stacks.frame[stack];
    if (frame == kNone<FrameId>) return {};
    if (known[frame].first != UINT32_MAX) return known[frame];
    const SourcePosition position = sourcePositionOf(*result.profile, frame);
    const bool isInFile = baseName(position.file) == baseName(file);
    return known[frame] = {isInFile ? position.declaration : 0, isInFile ? position.line : 0};
  };
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (widths[stack] == 0) continue;
    const StackId caller = stacks.parent[stack];
    const double samples = metric.valuePerSample > 0 ? widths[stack] / metric.valuePerSample : INFINITY;
    if (const uint32_t line = linesOf(stack).first) sites.push_back({stacks.group[stack], {}, line, side, INFINITY});
    if (const uint32_t line = linesOf(caller).second)
      sites.push_back({stacks.group[caller], stacks.group[stack], line, side, samples});
  }
}

} // namespace

std::string declaredNameOf(const Profile& profile, const Grouping& grouping, GroupId function) {
  const FrameId frame = grouping.firstFrame[function];
  if (frame == kNone<FrameId> || grouping.by >= GroupBy::File) return "";
  const Symbol symbol = readSymbol(profile, frame);
  const std::string_view stem = symbol.stem.empty() ? symbol.name : symbol.stem;
  if (isAnonymous(stem) || symbol.closureOrder != 0 || !holderOf(symbol.name).empty()) return "";
  const std::string brief = splitName(stem).brief;
  std::string_view name = std::string_view(brief).substr(0, brief.find_first_of("<[", 1));
  name = name.substr(name.find_last_of(".:# ") + 1);
  // Go's `init.0`, and its wrappers such as `Total-fm`, are the compiler's.
  const bool isIdentifier = !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isIdentifierPart);
  return std::string(isIdentifier && name != "init" && !stem.contains("operator") ? name : "");
}

std::string misfitOf(const LineCosts& costs, const SourceText& text, std::string_view declaredName) {
  // A compiler may charge a little to a line that has no code.
  constexpr double kLeastShare = 0.1;
  const uint32_t last = std::max(costs.declaration, costs.lines.empty() ? 0 : costs.lines.rbegin()->first);
  if (last > text.lastLine()) return concat("the profile has line ", last, ", which is past the end of the file");
  if (costs.declaration != 0 && !declaredName.empty() && !isDeclaredNear(costs, text, declaredName))
    return concat("the profile has ", declaredName, " at line ", costs.declaration, ", and the file does not");
  double whole = 0;
  for (const auto& [number, cost] : costs.lines) whole += std::abs(cost.total);
  for (const auto& [number, cost] : costs.lines) {
    const std::string_view code = trim(text.line(number).value_or("?"));
    if (std::abs(cost.total) < kLeastShare * whole) continue;
    if (code.empty() || startsWithAny(code, {"//", "# "}))
      return concat("line ", number, " has cost, but is ", code.empty() ? "blank" : "a comment");
    if (!costs.file.ends_with(".py") || declaredName.empty()) continue;
    if (const std::string_view other = otherDefinitionAround(text, number, declaredName); !other.empty())
      return concat("line ", number, " has cost of ", declaredName, ", but is in ", excerpt(other));
  }
  return "";
}

void unplaceInlinedLines(LineCosts& costs, const SourceText& text) {
  if (!costs.isOfV8 || !text.line(costs.declaration)) return;
  uint32_t last = lastLineOf(text, costs.declaration, costs.declaration);
  // The end is not known of a script's top level, of a long function, or where the text has a gap.
  uint32_t next = last + 1;
  while (text.line(next) && trim(text.line(next).value_or("")).empty()) ++next;
  const bool isClosed = trim(text.line(last).value_or("")).starts_with('}');
  if (costs.declaration == 1 || last - costs.declaration + 2 >= kLongestFunction || !(isClosed || text.line(next)))
    last = text.lastLine();
  for (auto line = costs.lines.upper_bound(last); line != costs.lines.end(); line = costs.lines.erase(line)) {
    costs.unplaced.self += line->second.self;
    costs.unplaced.total += line->second.total;
  }
}

std::vector<uint32_t> linesToList(const LineCosts& costs, const SourceText& text, std::string_view declaredName) {
  constexpr uint32_t kContext = 2;
  constexpr uint32_t kAroundCost = 6;
  std::vector<uint32_t> numbers;
  const auto addRange = [&](uint32_t from, uint32_t to, uint32_t margin) {
    for (uint32_t number = from - std::min(from - 1, margin);
         number < std::min(to, UINT32_MAX - margin - 1) + margin + 1; ++number) {
      if (text.line(number)) numbers.push_back(number);
    }
  };
  if (const uint32_t first = firstLineOf(costs, text, declaredName); first != 0) {
    const uint32_t last =
        lastLineOf(text, first, std::max(first, costs.lines.empty() ? 0 : costs.lines.rbegin()->first));
    const bool isLong = last - first >= kLongestFunction;
    addRange(first, isLong ? first : last, isLong ? kAroundCost : kContext);
    for (const auto& [number, cost] : costs.lines) addRange(number, number, isLong ? kAroundCost : 0);
  }
  for (const auto& [number, cost] : costs.lines) numbers.push_back(number);
  sortStably(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

bool hasMovedLines(const QueryResult& result, std::string_view file) {
  // With fewer, each side may by chance have seen another of a function's several calls of one callee.
  constexpr double kLeastSamples = 8;
  std::vector<Site> sites;
  if (result.base) addSites(result, *result.base, 0, file, sites);
  addSites(result, result.metric, 1, file, sites);
  sortStably(sites, {}, [](const Site& site) { return std::pair(pairOf(site.function, site.callee), site.line); });
  for (size_t from = 0, to = 0; from < sites.size(); from = to) {
    std::array<double, 2> samples{};
    bool sharesLine = false;
    for (; to < sites.size() && sites[to].function == sites[from].function && sites[to].callee == sites[from].callee;
         ++to) {
      samples[sites[to].side] += sites[to].samples;
      sharesLine |= to > from && sites[to].line == sites[to - 1].line && sites[to].side != sites[to - 1].side;
    }
    if (!sharesLine && std::min(samples[0], samples[1]) >= kLeastSamples) return true;
  }
  return false;
}

} // namespace flamelet
