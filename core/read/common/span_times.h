#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace flamelet {

// A unit's value is the power of ten that converts it to nanoseconds.
enum class TimeUnit : uint8_t { Nanoseconds = 0, Microseconds = 3, Milliseconds = 6 };

// A decimal with an optional fraction and exponent, cut to whole nanoseconds without passing through a double.
// Returns nullopt if it is negative or needs more than 63 bits.
std::optional<int64_t> parseNanoseconds(std::string_view text, TimeUnit unit);

// RFC 3339, as nanoseconds since 1970. A time with no zone is in UTC.
std::optional<int64_t> parseIsoTime(std::string_view text);

// Returns kNoTime if there is no duration, or the sum needs more than 63 bits.
int64_t endAfter(int64_t startNs, std::optional<int64_t> durationNs);

} // namespace flamelet
