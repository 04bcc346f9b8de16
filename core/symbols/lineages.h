#pragma once

#include "model/profile.h"

#include <span>

namespace flamelet {

// Fills `lineages`, if the profile holds several builds. One build's `a.js:11` may be another's `a.js:12`, while a
// third function has moved to line 11; frames and stacks that the builds share are then split.
void matchAcrossBuilds(Profile& profile, std::span<const std::string> baseRecordings);

} // namespace flamelet
