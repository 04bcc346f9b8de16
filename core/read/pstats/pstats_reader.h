#pragma once

#include "read/common/reader.h"

#include <memory>

// The file that Python's cProfile and profile modules write.
namespace flamelet::pstats {

bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::pstats
