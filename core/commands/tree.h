#pragma once

#include "commands/printing.h"

namespace flamelet {

// Either `nodes`, or for a selected function the other three. Nodes are in depth-first order.
struct TreeResult : MetricHeader {
  Omittable<std::vector<CostLine>> nodes;
  Omittable<std::vector<CostLine>> callers;
  Omittable<std::vector<CostLine>> callees;
  Omittable<std::vector<CostLine>> lines;
  Omittable<bool> arePathsEstimated;

  JSON_FIELDS(Tree, metric, unit, total, nodes, callers, callees, lines, arePathsEstimated, addsSides)
};

Result<TreeResult> treeResult(const CommandInput& input);
Result<std::string> treeText(const CommandInput& input);

} // namespace flamelet
