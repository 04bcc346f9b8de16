#pragma once

#include "base/string_pool.h"

namespace flamelet {

inline constexpr uint8_t kServiceHues = 30;
inline constexpr uint8_t kServiceTones = 4;

// Gives the services of a document colours that can be told apart. A colour is `tone * kServiceHues + hue`.
// A service keeps the one that its name hashes to, and so has it in other files too, unless that is near another's.
class ServiceColors {
public:
  ServiceColors() = default;
  // The order of the names, and repeats, make no difference.
  explicit ServiceColors(std::vector<std::string_view> names);

  uint8_t of(std::string_view name) const;

private:
  StringPool names_;
  Column<StringId, uint8_t> colors_{1};
};

} // namespace flamelet
