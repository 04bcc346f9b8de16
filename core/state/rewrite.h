#pragma once

#include "state/view_state.h"

namespace flamelet {

// Gets a string and the key that it, or the list that it is in, is under. Nothing gives null.
using StringRewriter = std::function<std::optional<std::string>(std::string_view key, std::string_view text)>;

// A view state that parses, with each of its strings replaced.
std::string withStringsRewritten(std::string_view json, const StringRewriter& rewrite);

} // namespace flamelet
