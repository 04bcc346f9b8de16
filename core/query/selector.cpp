#include "query/selector.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "text/suggestions.h"

#include <array>
#include <charconv>
#include <cmath>
#include <span>

namespace flamelet {
namespace {

// In the order of Relation. Longer operators come before their prefixes.
constexpr std::array<std::string_view, 8> kRelations = {"=~", "!~", "!=", "<=", ">=", "=", "<", ">"};
constexpr std::string_view kPunctuation = " \t\r\n{},=!<>~\"'`";

bool isNumeric(Relation relation) {
  return relation == Relation::AtMost || relation == Relation::AtLeast || relation == Relation::Below ||
         relation == Relation::Above;
}

struct Bound {
  double number = 0;
  std::string_view unit; // of time or size, as in `250ms`; else empty
};

std::optional<Bound> parseBound(std::string_view text) {
  const size_t end = text.find_last_of("0123456789.") + 1;
  const std::optional<double> number = parseDecimal(text.substr(0, end));
  const std::string_view unit = text.substr(end);
  if (!number || (!unit.empty() && scaleOf(unit).dimension == Dimension::Other)) return std::nullopt;
  return Bound{.number = *number, .unit = unit};
}

// Decodes the escape that `rest` starts with, as Prometheus and Go do, and returns its size. Returns 0 for anything
// else, which then stays as it is, so that a pattern such as "\d+" needs no doubling.
size_t appendEscape(std::string_view rest, char quote, bool isPattern, std::string& text) {
  if (rest.size() < 2 || rest.front() != '\\') return 0;
  const char kind = rest[1];
  if (isPattern && kind == 'b') return 0; // a word boundary, and not a backspace
  if (const size_t simple = std::string_view("abfnrtv\\").find(kind);
      simple != std::string_view::npos || kind == quote) {
    text += kind == quote ? quote : std::string_view("\a\b\f\n\r\t\v\\")[simple];
    return 2;
  }
  const bool isOctal = isDigit(kind);
  const bool isByte = isOctal || kind == 'x';
  if (!isByte && kind != 'u' && kind != 'U') return 0;
  const size_t sizeOfPoint = kind == 'u' ? 6 : 10;
  const size_t size = isByte ? 4 : sizeOfPoint;
  if (rest.size() < size) return 0;
  uint32_t value = 0;
  const char* const end = rest.data() + size;
  if (std::from_chars(&rest[isOctal ? 1 : 2], end, value, isOctal ? 8 : 16).ptr != end) return 0;
  // In a pattern, `\x2e` is a literal dot, which RE2 decodes itself.
  if (isByte ? value > 0xff || (isPattern && value < 0x80) : !isCodePoint(value)) return 0;
  isByte ? text.push_back(static_cast<char>(value)) : appendUtf8(text, value);
  return size;
}

class SelectorParser {
public:
  explicit SelectorParser(std::string_view text) : text_(text) {}

  SelectorResult<Selector> parse() {
    Selector selector{.metric = readMetric()};
    const bool hasBraces = take("{");
    while (!isAtEnd() && !rest().starts_with('}')) {
      SelectorResult<Clause> clause = readClause();
      if (!clause) return std::unexpected(clause.error());
      selector.clauses.push_back(*std::move(clause));
      if (!take(",")) break;
    }
    if (hasBraces && !take("}")) return expected("',' or '}'");
    if (!isAtEnd()) return expected(hasBraces ? "nothing after '}'" : "','");
    return selector;
  }

private:
  std::string_view rest() {
    at_ = text_.size() - trimStart(text_.substr(at_)).size();
    return text_.substr(at_);
  }
  bool isAtEnd() { return rest().empty(); }

  bool take(std::string_view token) {
    const bool isThere = rest().starts_with(token);
    if (isThere) at_ += token.size();
    return isThere;
  }

  std::unexpected<SelectorFault> expected(std::string_view what) {
    const std::string found = isAtEnd() ? "the selector ends" : concat("found ", excerpt(rest().substr(0, 12)));
    return std::unexpected(SelectorFault{
        .message = concat("Expected ", what, " at column ", at_ + 1, ", but ", found, "."), .offset = at_});
  }

  // Pyroscope's `process_cpu:cpu:nanoseconds:cpu:nanoseconds` has the sample type second.
  std::string readMetric() {
    const std::string_view word = rest().substr(0, rest().find_first_of(kPunctuation));
    const std::string_view after = trimStart(rest().substr(word.size()));
    const bool isProfileType = std::ranges::count(word, ':') >= 4;
    if (!after.starts_with('{') && !(isProfileType && after.empty())) return "";
    at_ += word.size();
    const std::string_view type = isProfileType ? word.substr(word.find(':') + 1) : word;
    return std::string(isProfileType ? type.substr(0, type.find(':')) : type);
  }

  SelectorResult<std::string> readText(std::string_view what, bool isPattern = false) {
    if (isAtEnd() || !std::string_view("\"'`").contains(rest().front())) {
      const std::string_view word = rest().substr(0, rest().find_first_of(kPunctuation));
      if (word.empty()) return expected(what);
      at_ += word.size();
      return std::string(word);
    }
    const char quote = text_[at_++];
    std::string text;
    while (at_ < text_.size() && text_[at_] != quote) {
      const size_t escape = quote == '`' ? 0 : appendEscape(text_.substr(at_), quote, isPattern, text);
      if (escape == 0) text += text_[at_];
      at_ += std::max<size_t>(escape, 1);
    }
    if (at_ == text_.size()) return expected("a closing quote");
    ++at_;
    return repairedUtf8(text);
  }

  SelectorResult<Clause> readClause() {
    const size_t offset = at_;
    const SelectorResult<std::string> key = readText("a label's key");
    if (!key) return std::unexpected(key.error());
    const std::span<const std::string_view> tokens = kRelations;
    const auto found = std::ranges::find_if(tokens, [&](std::string_view token) { return take(token); });
    if (found == tokens.end()) return expected("one of = != =~ !~ < <= > >=");
    const auto relation = static_cast<Relation>(found - tokens.begin());
    const size_t valueOffset = at_;
    const SelectorResult<std::string> value =
        readText("a value", relation == Relation::Matches || relation == Relation::DoesNotMatch);
    if (!value) return std::unexpected(value.error());
    if (isNumeric(relation) && !parseBound(*value)) {
      at_ = valueOffset;
      return expected("a number");
    }
    return Clause{.key = *key, .relation = relation, .value = *value, .offset = offset};
  }

  std::string_view text_;
  size_t at_ = 0;
};

std::string inQuotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    const size_t special = std::string_view("\"\\\n\r\t").find(byte);
    quoted += special == std::string_view::npos ? concat(byte) : concat('\\', std::string_view("\"\\nrt")[special]);
  }
  return quoted + '"';
}

Result<double> boundIn(std::string_view labelUnit, const Clause& clause) {
  const auto [number, unit] = parseBound(clause.value).value_or(Bound{});
  if (unit.empty()) return number;
  const std::optional<double> factor = conversionFactor(unit, labelUnit);
  if (!factor) return badRequest(concat(excerpt(clause.key), " is not known to be in a unit like ", unit, "."));
  // Rounded, because 1.1 ms is a whole number of nanoseconds but is not exact in binary.
  const double bound = number * *factor;
  return std::abs(bound - std::round(bound)) < 1e-12 * std::abs(bound) ? std::round(bound) : bound;
}

Result<Matcher> testIn(std::string_view labelUnit, const Clause& clause, const PatternCompiler& patterns) {
  const Relation relation = clause.relation;
  if (relation == Relation::Matches || relation == Relation::DoesNotMatch)
    return patterns({.source = clause.value, .wholeText = true});
  if (!isNumeric(relation)) return [wanted = clause.value](std::string_view value) { return value == wanted; };
  const Result<double> converted = boundIn(labelUnit, clause);
  if (!converted) return std::unexpected(converted.error());
  return [relation, bound = *converted](std::string_view value) {
    const std::optional<double> number = parseDecimal(value);
    if (!number) return false;
    if (*number == bound) return relation == Relation::AtMost || relation == Relation::AtLeast;
    return (*number < bound) == (relation == Relation::AtMost || relation == Relation::Below);
  };
}

void narrow(Column<LabelSetId, uint8_t>& passes, const Profile& profile, const Clause& clause, const Matcher& test) {
  constexpr uint8_t kHasKey = 1;
  constexpr uint8_t kHasMatch = 2;
  const StringId key = profile.strings.find(clause.key);
  Column<LabelId, uint8_t> ofLabel;
  for (const Label& label : profile.labels) {
    const bool hasKey = label.key == key;
    ofLabel.add((hasKey ? kHasKey : 0) | (hasKey && test(profile.strings[label.value]) ? kHasMatch : 0));
  }
  const auto& sets = profile.labelSets;
  Column<LabelSetId, uint8_t> ofSet(sets.parent.size());
  for (const LabelSetId set : parentsFirst(sets.parent))
    ofSet[set] = ofSet[sets.parent[set]] | ofLabel[sets.label[set]];
  const bool emptyMatches = test("");
  for (const LabelSetId set : ofSet.ids()) {
    if ((ofSet[set] == 0 ? emptyMatches : (ofSet[set] & kHasMatch) != 0) == isNegative(clause.relation))
      passes[set] = 0;
  }
}

const Label* firstLabelOf(const Profile& profile, std::string_view key) {
  const StringId wanted = profile.strings.find(key);
  for (const Label& label : profile.labels) {
    if (label.key == wanted) return &label;
  }
  return nullptr;
}

} // namespace

SelectorResult<Selector> parseSelector(std::string_view text) { return SelectorParser(text).parse(); }

std::string textOf(const Clause& clause) {
  const bool isPlainKey = !clause.key.empty() && clause.key.find_first_of(kPunctuation) == std::string::npos;
  return concat(isPlainKey ? clause.key : inQuotes(clause.key), kRelations[static_cast<size_t>(clause.relation)],
                isNumeric(clause.relation) ? clause.value : inQuotes(clause.value));
}

std::string textOf(const Selector& selector) {
  std::string text;
  for (const Clause& clause : selector.clauses) text += concat(text.empty() ? "" : ", ", textOf(clause));
  return selector.metric.empty() ? text : concat(selector.metric, '{', text, '}');
}

SelectorResult<Column<LabelSetId, uint8_t>> matchLabelSets(const Profile& profile, const Selector& selector,
                                                           const PatternCompiler& patterns) {
  Column<LabelSetId, uint8_t> passes(profile.labelSets.parent.size(), 1);
  for (size_t index = 0; index < selector.clauses.size(); ++index) {
    const Clause& clause = selector.clauses[index];
    const Label* const label = firstLabelOf(profile, clause.key);
    if (label == nullptr) {
      std::vector<std::string_view> keys;
      Column<StringId, uint8_t> isListed(profile.strings.size());
      for (const Label& known : profile.labels) {
        if (std::exchange(isListed[known.key], 1) == 0) keys.push_back(profile.strings[known.key]);
      }
      return std::unexpected(SelectorFault{
          .message = concat("No sample has the label ", excerpt(clause.key), '.', suggestionFor(clause.key, keys)),
          .offset = clause.offset,
          .unknownClause = index});
    }
    const Result<Matcher> test = testIn(profile.strings[label->unit], clause, patterns);
    if (!test) {
      return std::unexpected(
          SelectorFault{.message = concat(isNumeric(clause.relation) ? "The bound" : "The pattern", " at column ",
                                          clause.offset + 1, " is not valid: ", test.error().message),
                        .offset = clause.offset});
    }
    narrow(passes, profile, clause, *test);
  }
  return passes;
}

Result<Matcher> valueTest(const Profile& profile, const Clause& clause, const PatternCompiler& patterns) {
  const Label* const label = firstLabelOf(profile, clause.key);
  return testIn(label == nullptr ? "" : profile.strings[label->unit], clause, patterns);
}

Result<Column<LabelSetId, uint8_t>> labelSetsPassing(const Profile& profile, std::string_view selector,
                                                     const PatternCompiler& patterns) {
  auto passes = parseSelector(selector).and_then(
      [&](const Selector& parsed) { return matchLabelSets(profile, parsed, patterns); });
  if (!passes) return badRequest(concat("In the selector ", excerpt(selector), ": ", passes.error().message));
  return *std::move(passes);
}

} // namespace flamelet
