#pragma once

#include <string_view>

namespace flamelet {

// Removes a trailing argument list, with any qualifiers after it. Parentheses elsewhere are part of the name, as in
// `outer(int)::Local::run`, `Cmp::operator()` and `page site/(shop)/page.js`.
std::string_view withoutArgumentList(std::string_view name);

// The same, but only if the name is plainly C or C++. In `query(users)` the parentheses are part of the name.
std::string_view withoutNativeArguments(std::string_view name);

} // namespace flamelet
