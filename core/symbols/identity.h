#pragma once

#include "model/profile.h"

#include <span>

namespace flamelet {

// Prepares a profile, of any format, for grouping by function. Call it once, after all files are merged.
// `baseRecordings` names those that were opened as the base of a comparison.
void identifyFunctions(Profile& profile, std::span<const std::string> baseRecordings);

} // namespace flamelet
