#include "symbols/identity.h"

#include "symbols/cut_names.h"
#include "symbols/lineages.h"
#include "symbols/markers.h"

namespace flamelet {

void identifyFunctions(Profile& profile) {
  rejoinCutNames(profile);
  turnMarkersIntoLabels(profile);
  matchAcrossBuilds(profile);
}

} // namespace flamelet
