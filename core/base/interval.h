#pragma once

#include <cstdint>

namespace flamelet {

// In nanoseconds.
struct Interval {
  int64_t from = 0;
  int64_t to = 0;

  int64_t length() const { return to - from; }
};

} // namespace flamelet
