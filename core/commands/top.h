#pragma once

#include "commands/command.h"

namespace flamelet {

struct FunctionCost {
  std::string name;
  // With `--by raw`, these tell apart functions that share a name.
  Omittable<std::string> file;
  Omittable<uint32_t> line;
  double self = 0;
  double total = 0;
  Omittable<Origin> origin; // not for spans
  Omittable<double> own;    // only for own code

  JSON_FIELDS(FunctionCost, name, file, line, self, total, origin, own)
};

struct TopResult : MetricHeader {
  std::vector<FunctionCost> functions;

  JSON_FIELDS(Top, metric, unit, total, functions, addsSides)
};

Result<TopResult> topResult(const CommandInput& input);
Result<std::string> topText(const CommandInput& input);

// The first rows, as many as the limit allows.
std::vector<FunctionCost> functionCosts(const CommandInput& input, std::span<const FunctionRow> rows);

// The same rows, as a text table that says how many were left out.
std::string functionLines(const CommandInput& input, std::span<const FunctionRow> rows);

} // namespace flamelet
