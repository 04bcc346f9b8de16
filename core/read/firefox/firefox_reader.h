#pragma once

#include "read/common/reader.h"

#include <memory>

// The Firefox Profiler's JSON, as Firefox writes it and as processed by the profiler's UI, samply and Vernier.
namespace flamelet::firefox {

std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::firefox
