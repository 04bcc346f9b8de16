#pragma once

#include "query/analysis.h"
#include "view/display.h"

namespace flamelet {

// When the profile was recorded, for how long, with how many samples, and of which build.
std::vector<Entry> profileFacts(const Profile& profile, const Metric& metric, const Metric* base = nullptr);

// For spans: how many traces the query has.
std::vector<Entry> foldedFacts(const Analysis& analysis);

} // namespace flamelet
