#pragma once

#include "model/profile.h"
#include "symbols/origin_table.h"

namespace flamelet {

// Each function's origin: from the table, or where that has no rule, from the frames that it is called by.
Column<FunctionId, Provenance> provenancesOf(const Profile& profile);

} // namespace flamelet
