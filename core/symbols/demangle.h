#pragma once

#include <optional>
#include <string>
#include <string_view>

// Each demangler returns nothing for a name that is not of its scheme, is malformed, or is over a limit.
namespace flamelet {

// The parsers recurse over the name, so a longer one could exhaust the stack.
inline constexpr size_t kLongestMangled = 4096;
// Both schemes can refer back to an earlier part, so a short name can double in length at every level.
inline constexpr size_t kLongestDemangled = size_t{64} * 1024;

// `_Z…`: C++, and Rust's legacy scheme.
std::optional<std::string> demangledItanium(std::string_view name);

// `_R…`. Crates' hashes are left out.
std::optional<std::string> demangledRustV0(std::string_view name);

// Undoes the escapes of Rust's legacy scheme, such as `$LT$`.
void undoRustEscapes(std::string& name);

} // namespace flamelet
