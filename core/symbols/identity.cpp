#include "symbols/identity.h"

#include "symbols/cut_names.h"
#include "symbols/lineages.h"
#include "symbols/markers.h"

namespace flamelet {

void identifyFunctions(Profile& profile, std::span<const std::string> baseRecordings) {
  rejoinCutNames(profile);
  turnMarkersIntoLabels(profile);
  matchAcrossBuilds(profile, baseRecordings);
}

} // namespace flamelet
