#pragma once

#include "model/traces.h"

#include <span>

namespace flamelet {

// Spans with one trace id come together from any number of files, but not from the two sides of a comparison: the
// first `baseCount` files and the rest. There the later trace gets `#2` after its id.
Traces mergeTraces(std::span<const Traces* const> files, size_t baseCount);

} // namespace flamelet
