#pragma once

#include "query/query_result.h"
#include "source/line_costs.h"
#include "source/source_text.h"

namespace flamelet {

// A function's source with the cost of each line. The command and the viewer both show this.
struct Listing {
  struct Line {
    uint32_t number = 0; // 0 for the cost that is on no line of the file
    std::optional<std::string> text;
    CostOfLine cost;
    Cost base;
  };

  std::string file; // as recorded; empty if unknown
  std::string path; // in the user's folder, if the text came from there
  uint32_t declaration = 0;
  bool hasText = false;
  bool hasBase = false; // it is a comparison, and the file is the same on both sides
  std::vector<Line> lines;
  Line unplaced;
  std::string unplacedText;          // says what that cost is
  std::vector<std::string> warnings; // why the text or the figures may mislead, or are missing
};

Listing listingOf(const QueryResult& result, GroupId function, std::span<const SuppliedSource> supplied);

} // namespace flamelet
