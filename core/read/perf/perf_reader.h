#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::perf {

bool matches(std::string_view head);

std::unique_ptr<Reader> makeReader(const ReadContext& context);

// For output with neither times nor events and thread ids, such as that of `-F ip,sym`.
bool matchesBare(std::string_view head);
std::unique_ptr<Reader> makeBareReader(const ReadContext& context);

} // namespace flamelet::perf
