#pragma once

#include "read/reader.h"

#include <memory>

namespace flamelet {

// Lines of `root;caller;leaf WEIGHT`, or with two weights on every line: before and after.
std::unique_ptr<Reader> makeFoldedReader(const ReadContext& context);

} // namespace flamelet
