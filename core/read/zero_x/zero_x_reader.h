#pragma once

#include "read/common/reader.h"

#include <memory>

// The HTML page that 0x writes. Its data is read as text, and no script is run.
namespace flamelet::zero_x {

bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::zero_x
