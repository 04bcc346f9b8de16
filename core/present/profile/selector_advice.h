#pragma once

#include "base/patterns.h"
#include "present/common/view_models.h"

namespace flamelet {

struct SelectorProblem {
  std::string message;
  std::string before; // the text, split where the problem is
  std::string after;
  std::optional<std::string> repaired; // the selector without a key that no sample has

  JSON_FIELDS(SelectorProblem, message, before, after, repaired)
};

struct SelectorAdvice {
  std::vector<Entry> completions;
  std::string metric; // the one that the text starts with, if any
  std::string clauses;
  std::optional<SelectorProblem> fault;

  JSON_FIELDS(SelectorAdvice, completions, metric, clauses, fault)
};

// Checks a selector as it is typed, and suggests how to complete it.
SelectorAdvice selectorAdvice(const Profile& profile, std::string_view text, const PatternCompiler& patterns);

// Ignores the case of ASCII letters.
bool containsIgnoringCase(std::string_view text, std::string_view part);

} // namespace flamelet
