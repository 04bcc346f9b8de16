#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::svg {

// A flame graph that flamegraph.pl, inferno or py-spy drew.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

bool matches(std::string_view head);

} // namespace flamelet::svg
