#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::perf {

bool matches(std::string_view head);

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::perf
