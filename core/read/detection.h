#pragma once

#include "read/common/reader.h"

#include <memory>
#include <string_view>

namespace flamelet {

// Detection sees this much of a file and no more, so its result cannot depend on the size of the chunks.
inline constexpr size_t kHeadSize = size_t{64} * 1024;

// Makes the reader for the file that starts with `head`. Throws BadInput, with advice if the format is recognised but
// not read.
std::unique_ptr<Reader> openReader(std::string_view head, ReadContext context);

} // namespace flamelet
