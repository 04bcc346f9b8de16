#pragma once

#include "base/fields.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// One of several files or folders that were opened together.
struct Candidate {
  std::string name;
  std::optional<double> startedAt; // seconds since 1970

  JSON_FIELDS(Candidate, name, startedAt)
};

struct BaseChoice {
  struct Row {
    size_t candidate = 0;
    std::string time; // empty if it is not known
    bool isBase = false;

    JSON_FIELDS(CandidateRow, candidate, time, isBase)
  };

  std::vector<Row> rows; // in the order of their times, or else of their names
  std::string reason;

  JSON_FIELDS(BaseChoice, rows, reason)
};

// Guesses which are the base: those that were recorded first, or else those whose names say so, or else the first name.
BaseChoice chooseBase(const std::vector<Candidate>& candidates);

} // namespace flamelet
