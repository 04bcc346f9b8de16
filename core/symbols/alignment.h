#pragma once

#include "symbols/definitions.h"

#include <vector>

namespace flamelet {

// What one recording shows of a function.
struct Sighting {
  DefinitionId id{};
  Definition definition;
  double share = 0;              // of the recording's total, with its callees
  bool isCommon = false;         // it has so many samples that another run of the build would have some too
  bool hasLocalCaller = false;   // a named function of its own file calls it, and so probably encloses it
  std::vector<StringId> callers; // stems, sorted
  std::vector<StringId> callees;
  uint32_t lineage = 0; // 0 until it is matched
};

// Matches the functions of one file in a recording with those that earlier recordings had, and copies their lineages.
// Both lists are sorted by order. Returns true if the file has changed. If `isSameBuild` holds and no named function
// has moved, only equal positions match.
//
// Named functions are anchors. Any other is matched by the anchor before it, its callers, its callees and its order.
bool inheritLineages(const std::vector<Sighting>& known, std::vector<Sighting>& seen, bool isSameBuild);

} // namespace flamelet
