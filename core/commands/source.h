#pragma once

#include "commands/command.h"

namespace flamelet {

struct ListedCall {
  std::string function;
  double total = 0;

  JSON_FIELDS(ListedCall, function, total)
};

struct ListedLine {
  uint32_t line = 0;
  std::optional<std::string> text; // null if the source is not at hand
  double self = 0;
  double total = 0;
  Omittable<Cost> base; // in a comparison, if the file is the same on both sides; not scaled
  std::vector<ListedCall> calls;

  JSON_FIELDS(ListedLine, line, text, self, total, base, calls)
};

struct SourceResult : MetricHeader {
  std::string function;
  std::optional<std::string> file;
  std::vector<ListedLine> lines;
  Omittable<ListedLine> unplaced; // the cost that is on no line of the file, as line 0
  std::vector<std::string> warnings;

  JSON_FIELDS(SourceListing, metric, unit, total, function, file, lines, unplaced, warnings, addsSides)
};

Result<SourceResult> sourceResult(const CommandInput& input);
Result<std::string> sourceText(const CommandInput& input);

} // namespace flamelet
