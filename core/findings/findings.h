#pragma once

#include "query/query_result.h"
#include "query/selector.h"

namespace flamelet {

struct FindingPlace {
  std::string file;
  uint32_t line = 0;
  std::string text; // `main.go:30`

  JSON_FIELDS(FindingPlace, file, line, text)
};

inline std::optional<FindingPlace> sourcePlaceOf(SourceLine source) {
  if (source.line == 0) return std::nullopt;
  return FindingPlace{.file = std::string(source.file), .line = source.line, .text = placeText(source)};
}

struct Finding {
  std::string kind;
  std::string title;
  std::string detail;
  std::string advice;
  double share = 0; // of the profile; 0 for a caveat about the recording as a whole

  // What the viewer shows when the finding is clicked. Each may be empty.
  std::string function;
  Path path;
  std::optional<Clause> clause;
  std::string span; // its id
  std::string service;
  std::string change;                // for a regression or an improvement, its ChangeKind
  std::optional<FindingPlace> place; // the line of `function` to look at
  std::optional<Comparison> sides;   // the recordings to compare
};

// The findings of one profile: caveats, the hottest function, and the rest by share. Each kind has a threshold, because
// a false alarm is worse than silence.
std::vector<Finding> findingsOf(const QueryResult& result);

// Set if the samples of a span were matched by time.
std::optional<Finding> spanCaveat(const Query& query);

// What to say wherever paths are shown, if the metric has edges and no stacks.
inline constexpr std::string_view kEstimatedPaths = "Paths are estimated: the recording has only callers and callees. "
                                                    "Self values, call counts, and totals outside cycles are exact.";
std::optional<Finding> estimatedPathsCaveat(const QueryResult& result);

// Set if the query has patterns for own code, and nothing matches them.
std::optional<Finding> ownCodeCaveat(const QueryResult& result);

} // namespace flamelet
