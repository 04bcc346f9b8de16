#include "present/profile/selector_advice.h"

#include "base/text.h"
#include "query/selector.h"

#include <set>

namespace flamelet {
namespace {

constexpr size_t kMostCompletions = 30;

std::string withoutClause(Selector selector, size_t index) {
  selector.clauses.erase(selector.clauses.begin() + static_cast<ptrdiff_t>(index));
  return textOf(selector);
}

// Keys while a key is being typed, and then that key's values.
std::vector<Entry> completionsOf(const Profile& profile, std::string_view text) {
  const size_t start = text.find_last_of("{,") + 1;
  const std::string_view typed = trimStart(text.substr(start));
  const std::string_view before = text.substr(0, text.size() - typed.size());
  const size_t sign = typed.find_first_of("=!<>~");
  const std::string_view key = trim(typed.substr(0, sign));
  const std::string_view valuePart =
      sign == std::string_view::npos ? ""
                                     : typed.substr(std::min(typed.find_first_not_of("=!<>~ \"", sign), typed.size()));
  std::set<std::string> options;
  for (const Label& label : profile.labels) {
    const std::string_view own = profile.strings[label.key];
    if (options.size() == kMostCompletions) break;
    if (sign == std::string_view::npos) {
      const std::string clause = textOf(Clause{.key = std::string(own)});
      if (containsIgnoringCase(own, key)) options.insert(clause.substr(0, clause.size() - 2));
    } else if (own == key && containsIgnoringCase(profile.strings[label.value], valuePart)) {
      const Relation relation = typed[sign] == '!' ? Relation::NotEqual : Relation::Equal;
      options.insert(textOf(
          Clause{.key = std::string(own), .relation = relation, .value = std::string(profile.strings[label.value])}));
    }
  }
  std::vector<Entry> completions;
  completions.reserve(options.size());
  for (const std::string& option : options) completions.push_back({.label = option, .text = concat(before, option)});
  return completions;
}

} // namespace

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, toLower, toLower).empty();
}

SelectorAdvice selectorAdvice(const Profile& profile, std::string_view text, const PatternCompiler& patterns) {
  const SelectorResult<Selector> selector = parseSelector(text);
  const auto matched =
      selector.and_then([&](const Selector& parsed) { return matchLabelSets(profile, parsed, patterns); });
  SelectorAdvice advice{.completions = completionsOf(profile, text),
                        .metric = selector ? selector->metric : "",
                        .clauses = selector ? textOf(Selector{.clauses = selector->clauses}) : ""};
  if (matched) return advice;
  const SelectorFault& fault = matched.error();
  advice.fault = {.message = fault.message,
                  .before = std::string(text.substr(0, fault.offset)),
                  .after = std::string(text.substr(fault.offset)),
                  .repaired =
                      fault.unknownClause.transform([&](size_t index) { return withoutClause(*selector, index); })};
  return advice;
}

} // namespace flamelet
