#pragma once

#include "read/common/reader.h"

#include <memory>

// The `.syms.json` that samply writes beside a profile: a name, and perhaps inlined calls, for each of its addresses.
namespace flamelet::samply_symbols {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::samply_symbols
