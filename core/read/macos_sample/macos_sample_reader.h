#pragma once

#include "read/common/reader.h"

#include <memory>

// The call graph that macOS's `sample` and Activity Monitor print.
namespace flamelet::macos_sample {

bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::macos_sample
