#pragma once

#include "query/function_table.h"
#include "source/source_paths.h"

namespace flamelet {

struct CostOfLine : Cost {
  std::map<GroupId, double> calls; // the total of each function that the line calls
};

// One function's cost on one side, by the lines of its main file.
struct LineCosts {
  std::string file; // the own one with the most cost; empty if none is known
  uint32_t declaration = 0;
  std::map<uint32_t, CostOfLine> lines;
  CostOfLine unplaced;   // at no known line, or in code from another file that was inlined
  std::string otherFile; // one such file
  bool isOfV8 = false;   // the lines are only those that were running, and none has calls

  bool hasCost() const { return !lines.empty() || unplaced.total != 0; }
};

LineCosts lineCostsOf(const Profile& profile, const StackTree& stacks, const SampleValues& values, GroupId function);

} // namespace flamelet
