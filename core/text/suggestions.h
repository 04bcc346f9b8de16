#pragma once

#include <span>
#include <string>
#include <string_view>

namespace flamelet {

// ` Did you mean "x"?` for the name that is nearest to a mistyped or shortened one, or nothing if none is near. Of
// equally near names, the shortest wins.
std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names);

} // namespace flamelet
