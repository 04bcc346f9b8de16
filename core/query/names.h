#pragma once

#include <string_view>

namespace flamelet {

// Both are parts of the name that was split.
struct NameParts {
  std::string_view package; // a Go or Java package, a namespace, a module or a file; empty if the name has none
  std::string_view brief;   // what to show when there is little room: no package, no arguments
};

// Files rarely say what language a name is in, so this goes by its shape.
NameParts splitName(std::string_view name);

} // namespace flamelet
