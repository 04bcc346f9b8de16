#pragma once

#include <string>
#include <string_view>

namespace flamelet {

struct NameParts {
  // A Go or Java package, a namespace, a module or a file; empty if the name has none. A view into the name.
  std::string_view package;
  std::string brief; // what to show when there is little room: no package, no arguments
};

// Guesses the language from the name's syntax, because profiles rarely record it.
NameParts splitName(std::string_view name);

// The name from its outermost namespace on: without C++'s return type, or what opens Rust's `<&a::B as c::D>::f`. If
// that type is built in or generic, it starts at the trait.
std::string_view withoutLeadingType(std::string_view name);

// For the function through which std::function or std::thread calls a lambda: that lambda's name. Else empty.
std::string_view lambdaInvokedBy(std::string_view name);

// The function that a closure is declared in, if its name says so. Empty for any other function.
std::string holderOf(std::string_view name);

} // namespace flamelet
