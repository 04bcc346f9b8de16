#pragma once

#include "model/profile.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace flamelet {

// What a stored name says about its function.
struct Symbol {
  // Demangled, and without its arguments, its line, or what changes from build to build.
  std::string name;
  // What the function has in common with itself in another build: the name without a file or a closure's number.
  // Empty if that is all of the name.
  std::string stem;
  // With what tells it from others of its name: a closure's number, or a declaration's line. Empty if it has neither.
  std::string fullName;
  uint64_t closureOrder = 0; // sorts as the closure's numbers do; 0 if it has none

  // The place that the profiler wrote into the name, if any. The file is a view into the stored name.
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;
  bool isDeclaration = false;
};

Symbol readSymbol(std::string_view stored);
// The same for a profile's function. In JFR a native name starts with its library, which is dropped too.
Symbol readSymbol(const Profile& profile, const Function& function);
Symbol readSymbol(const Profile& profile, FrameId frame);

inline constexpr std::string_view kAnonymous = "(anonymous)";

// True for the name that a language gives every function of some kind, such as `(anonymous)` or `<lambda>`.
bool isAnonymous(std::string_view stem);

bool isAddress(std::string_view name);

} // namespace flamelet
