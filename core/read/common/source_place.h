#pragma once

#include <cstdint>
#include <string_view>

namespace flamelet {

struct SourcePlace {
  std::string_view file;
  uint32_t line = 0; // 0 if it is not given
  uint32_t column = 0;
};

// Splits `file:line:column`, `file:line` or `file`. The file may have colons of its own.
SourcePlace sourcePlaceIn(std::string_view text);

} // namespace flamelet
