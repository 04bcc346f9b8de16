#pragma once

#include "base/plain_vector.h"

#include <cstdint>
#include <string_view>

// A fast path for the long arrays of small integers that most of a JSON profile is. Both functions take a padded batch
// from the splitter, and return false if it has anything but integers of up to seven digits in their usual spelling.
// The caller then gives that batch to simdjson, which alone reports errors.
namespace flamelet {

// For `[1,-20,3]`.
bool readIntegers(std::string_view array, PlainVector<int32_t>& integers);

inline constexpr int32_t kEndOfList = INT32_MIN;

// For `[[1,2],[3]]`. Each list is followed by kEndOfList.
bool readIntegerLists(std::string_view array, PlainVector<int32_t>& integers);

} // namespace flamelet
