#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::cpuprofile {

// V8's .cpuprofile, in today's layout or the old one with `head`.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::cpuprofile
