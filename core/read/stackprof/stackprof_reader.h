#pragma once

#include "read/common/reader.h"

#include <memory>

// The JSON of Ruby's stackprof.
namespace flamelet::stackprof {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::stackprof
