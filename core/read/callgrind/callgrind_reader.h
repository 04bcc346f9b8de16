#pragma once

#include "read/common/reader.h"

#include <memory>

// The output of Valgrind's callgrind and cachegrind, and of Xdebug's profiler.
namespace flamelet::callgrind {

bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::callgrind
