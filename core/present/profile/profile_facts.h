#pragma once

#include "present/common/view_models.h"
#include "query/query_result.h"

namespace flamelet {

// `base 8.3 s, new 12.1 s`
std::string bothSidesText(std::string_view base, std::string_view next);

// When the profile was recorded, for how long, with how many samples, and of which build.
std::vector<Entry> profileFacts(const Profile& profile, const Metric& metric);

// The same for the recordings that a query shows, side by side in a comparison. For spans, the number of traces.
std::vector<Entry> queryFacts(const QueryResult& result);

} // namespace flamelet
