#pragma once

#include "read/reader.h"

#include <memory>

namespace flamelet {

bool startsAsPerfScript(std::string_view head);

std::unique_ptr<Reader> makePerfReader(const ReadContext& context);

} // namespace flamelet
