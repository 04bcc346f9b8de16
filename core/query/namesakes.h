#pragma once

#include "query/grouping.h"

namespace flamelet {

// Frames of one name from several places each get their place after the name.
Grouping toldApart(const Profile& profile, const Grouping& byName);

} // namespace flamelet
