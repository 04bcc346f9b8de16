#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet {

// Buffers the start of a JSON file until the keys of some object identify its format, and then passes the file to that
// format's reader.
std::unique_ptr<Reader> makeJsonReader(const ReadContext& context);

} // namespace flamelet
