#pragma once

#include "commands/top.h"

namespace flamelet {

struct SearchResult : TopResult {
  uint32_t hits = 0;  // how many frames match
  double covered = 0; // the value under at least one of them

  JSON_FIELDS(SearchResult, metric, unit, total, hits, covered, functions, addsSides)
};

Result<SearchResult> searchResult(const CommandInput& input);
Result<std::string> searchText(const CommandInput& input);

} // namespace flamelet
