#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::folded {

// Lines of `root;caller;leaf WEIGHT`, or with two weights on every line: before and after.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

// True if most lines are stacks of several frames, whatever the others are.
bool matches(std::string_view head);

} // namespace flamelet::folded
