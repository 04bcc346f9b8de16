#pragma once

#include "base/result.h"

#include <functional>
#include <string_view>

namespace flamelet {

struct Pattern {
  std::string_view source; // RE2 syntax
  bool ignoreCase = false;
  bool wholeText = false;
};

using Matcher = std::function<bool(std::string_view)>;

// The host lends the core a linear-time regular expression engine. It is asked once for each distinct name.
using PatternCompiler = std::function<Result<Matcher>(const Pattern&)>;

} // namespace flamelet
