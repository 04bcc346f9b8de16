#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <ranges>
#include <span>
#include <vector>

namespace flamelet {

// As std::partition_point, but a galloping search, because the answer is usually near the start.
size_t endOfRun(size_t first, size_t last, const std::predicate<size_t> auto& isInRun) {
  size_t step = 1;
  for (; step <= last - first && isInRun(first + step - 1); step *= 2) first += step;
  for (step /= 2; step > 0; step /= 2) {
    if (step <= last - first && isInRun(first + step - 1)) first += step;
  }
  return first;
}

// A stable merge sort with the parameters of std::ranges::sort. It is fast on nearly sorted input, which is the usual
// case here, and each instantiation adds about 400 bytes to the module, against 4 KB for the standard sort.
template <class Less = std::ranges::less, class Key = std::identity>
void sortStably(std::ranges::contiguous_range auto&& range, Less less = {}, Key key = {}) {
  const std::span items(std::ranges::begin(range), std::ranges::end(range));
  const auto isBefore = [&](const auto& one, const auto& other) {
    return std::invoke(less, std::invoke(key, one), std::invoke(key, other));
  };
  std::vector<typename decltype(items)::value_type> left;
  for (size_t width = 1; width < items.size(); width *= 2) {
    for (size_t middle = width; middle < items.size(); middle += 2 * width) {
      if (!isBefore(items[middle], items[middle - 1])) continue;
      if (left.size() < width) left = decltype(left)(width);
      size_t to = middle - width;
      for (size_t at = 0; at < width; ++at) left[at] = std::move(items[to + at]);
      const size_t end = std::min(middle + width, items.size());
      for (size_t one = 0, other = middle; one < width; ++to)
        items[to] = std::move(other < end && isBefore(items[other], left[one]) ? items[other++] : left[one++]);
    }
  }
}

} // namespace flamelet
