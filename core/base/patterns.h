#pragma once

#include "base/result.h"

#include <functional>
#include <span>
#include <string_view>

namespace flamelet {

struct Pattern {
  std::string_view source; // RE2 syntax
  bool ignoreCase = false;
  bool wholeText = false;
};

// Tests one text.
struct Matcher : std::function<bool(std::string_view)> {
  using function::function;

  // Optional. Tests many texts in one call to the host, since a call costs more than matching a name. `ends` has the
  // offset in `texts` where each one ends.
  std::function<void(std::string_view texts, std::span<const uint32_t> ends, std::span<uint8_t> isMatch)> batch;
};

// Compiles a pattern with the host's linear-time regular expression engine. The core calls a Matcher once for each
// distinct name.
using PatternCompiler = std::function<Result<Matcher>(const Pattern&)>;

} // namespace flamelet
