#pragma once

#include "read/reader.h"

#include <memory>

namespace flamelet {

// Whether the start of a file is made of the fields of a profile.proto message.
bool startsAsPprof(std::string_view head);

std::unique_ptr<Reader> makePprofReader(const ReadContext& context);

} // namespace flamelet
