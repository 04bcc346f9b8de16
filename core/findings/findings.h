#pragma once

#include "query/analysis.h"
#include "query/selector.h"

namespace flamelet {

struct Finding {
  std::string kind;
  std::string title;
  std::string detail;
  std::string advice;
  double share = 0; // of the profile; 0 for a caveat about the recording as a whole

  // The evidence, where there is any.
  std::string function;
  Path path;
  std::optional<Clause> clause;
  std::string span; // its id
  std::string service;
};

// The few things worth saying of one side, caveats first and then by share. A false alarm is worse than silence,
// so each has a floor, and says nothing below it.
std::vector<Finding> findingsOf(const Analysis& analysis);

} // namespace flamelet
