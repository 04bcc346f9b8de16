#pragma once

#include "model/profile.h"
#include "view/display.h"

namespace flamelet {

// When the profile was recorded, for how long, with how many samples, and of which build.
std::vector<Entry> profileFacts(const Profile& profile, const Metric& metric);

} // namespace flamelet
