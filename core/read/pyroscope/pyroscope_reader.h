#pragma once

#include "read/common/reader.h"

#include <memory>

// The flame graphs that Pyroscope exports as JSON, and that its query API returns.
namespace flamelet::pyroscope {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::pyroscope
