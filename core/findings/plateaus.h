#pragma once

#include <span>
#include <string_view>

namespace flamelet {

// A known kind of overhead, such as locking or garbage collection, with its usual fix.
struct Plateau {
  std::string_view kind;
  std::string_view title;
  std::string_view meaning;
  std::string_view fix;
  double leastShare; // below this it is an ordinary part of any program
  // Names, split by `|`. A `*` at either end stands for any text.
  std::string_view patterns;
};

std::span<const Plateau> plateaus();

bool matchesAny(std::string_view name, std::string_view patterns);

} // namespace flamelet
