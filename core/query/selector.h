#pragma once

#include "base/patterns.h"
#include "model/profile.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

enum class Relation : uint8_t { Matches, DoesNotMatch, NotEqual, AtMost, AtLeast, Equal, Below, Above };

inline bool isNegative(Relation relation) {
  return relation == Relation::NotEqual || relation == Relation::DoesNotMatch;
}

struct Clause {
  std::string key;
  Relation relation = Relation::Equal;
  std::string value;
  size_t offset = 0; // in the text that it was parsed from
};

// Prometheus syntax, as in `cpu{region="eu", size>=4096}`. Braces and the quotes of simple values are optional.
struct Selector {
  std::string metric; // from a leading name or Pyroscope profile type; empty if there is none
  std::vector<Clause> clauses;
};

struct SelectorFault {
  std::string message;
  size_t offset = 0;
  std::optional<size_t> unknownClause; // the index of a clause whose key no sample has
};

template <class Value> using SelectorResult = std::expected<Value, SelectorFault>;

SelectorResult<Selector> parseSelector(std::string_view text);

// Empty if the text is not a valid selector.
inline std::vector<Clause> clausesOf(std::string_view selector) {
  return parseSelector(selector).value_or(Selector{}).clauses;
}

// Turns an `=` clause into `!=`.
inline Clause oppositeOf(Clause clause) {
  clause.relation = Relation::NotEqual;
  return clause;
}

std::string textOf(const Clause& clause);
std::string textOf(const Selector& selector);

// Tests one label value against the clause. For a negative relation, the caller must negate the result.
Result<Matcher> valueTest(const Profile& profile, const Clause& clause, const PatternCompiler& patterns);

// Which sets of labels pass. A missing label is the empty string; a repeated key matches if any of its values does.
SelectorResult<Column<LabelSetId, uint8_t>> matchLabelSets(const Profile& profile, const Selector& selector,
                                                           const PatternCompiler& patterns);

// As above, but parses the text first. An error's message quotes the text.
Result<Column<LabelSetId, uint8_t>> labelSetsPassing(const Profile& profile, std::string_view selector,
                                                     const PatternCompiler& patterns);

} // namespace flamelet
