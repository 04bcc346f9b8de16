#pragma once

#include "read/common/reader.h"

#include <memory>

// A source map of version 3, which the host's decoder parses.
namespace flamelet::source_map {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::source_map
