#pragma once

#include "model/profile.h"

namespace flamelet {

// Folded stacks have no escapes, so Rust's `fill::<[u16; 4]>` arrives as two frames. This gives the second the whole
// name. Every grouping but the raw one then passes over the first.
void rejoinCutNames(Profile& profile);

} // namespace flamelet
