#include "present/trace/sorting.h"

#include "base/sort.h"

#include <algorithm>
#include <numeric>

namespace flamelet {

std::vector<uint32_t> orderOf(std::span<const SortKey> keys, const Sort& sort) {
  std::vector<uint32_t> places(keys.size());
  std::ranges::copy(std::views::iota(size_t{0}, keys.size()), places.begin());
  const bool isByName = sort.column == "name";
  sortStably(places, [&](uint32_t one, uint32_t other) {
    const std::partial_ordering order =
        isByName ? keys[one].name <=> keys[other].name : keys[one].number <=> keys[other].number;
    return sort.descending ? std::is_gt(order) : std::is_lt(order);
  });
  return places;
}

} // namespace flamelet
