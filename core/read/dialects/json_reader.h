#pragma once

#include "read/reader.h"

#include <memory>

namespace flamelet {

// Holds the start of a JSON file until the keys of some object tell its format, and then hands it to that reader.
std::unique_ptr<Reader> makeJsonReader(const ReadContext& context);

} // namespace flamelet
