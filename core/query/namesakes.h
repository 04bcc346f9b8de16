#pragma once

#include "query/grouping.h"

namespace flamelet {

// Splits functions that share a name but not a place, by appending the place to the name.
Grouping toldApart(const Profile& profile, const Grouping& byName);

} // namespace flamelet
