#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::pprof {

// Whether the start of a file is made of the fields of a profile.proto message.
bool matches(std::string_view head);

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::pprof
