#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::speedscope {

// speedscope's JSON, with sampled or evented profiles.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::speedscope
