#pragma once

#include <string_view>

namespace flamelet {

// Both are views into the name that was split.
struct NameParts {
  std::string_view package; // a Go or Java package, a namespace, a module or a file; empty if the name has none
  std::string_view brief;   // what to show when there is little room: no package, no arguments
};

// Guesses the language from the name's syntax, because profiles rarely record it.
NameParts splitName(std::string_view name);

} // namespace flamelet
