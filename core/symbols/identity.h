#pragma once

#include "model/profile.h"

namespace flamelet {

// Prepares a profile, of any format, for grouping by function. Call it once, after all files are merged.
void identifyFunctions(Profile& profile);

} // namespace flamelet
