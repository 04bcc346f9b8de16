#pragma once

#include "base/hash_index.h"
#include "base/string_pool.h"

namespace flamelet {

inline constexpr uint8_t kServiceHues = 30;
inline constexpr uint8_t kServiceTones = 4;

// The services of a span and of its parent. For a root span, both are its own.
using ServicePair = std::pair<std::string_view, std::string_view>;

// Gives the services of a document colours that can be told apart, above all those that call each other. A colour is
// `tone * kServiceHues + hue`. A service keeps the one that its name hashes to, and so has it in other files too,
// unless that is near another's.
class ServiceColors {
public:
  ServiceColors() = default;
  // The order of the pairs, and repeats, make no difference.
  explicit ServiceColors(std::vector<ServicePair> pairs);

  uint8_t of(std::string_view name) const;

private:
  StringPool names_;
  Column<StringId, uint8_t> colors_{1};
};

// Calls `pairAt` with each index, for two ids in `strings`, and colours the services that those name.
ServiceColors serviceColorsOf(const StringPool& strings, size_t count, const std::invocable<size_t> auto& pairAt) {
  Interner<uint32_t, uint64_t> seen;
  std::vector<ServicePair> pairs;
  for (size_t index = 0; index < count; ++index) {
    const auto [own, parent] = pairAt(index);
    if (seen.intern(pairOf(own, parent)) == pairs.size()) pairs.emplace_back(strings[own], strings[parent]);
  }
  return ServiceColors(std::move(pairs));
}

} // namespace flamelet
