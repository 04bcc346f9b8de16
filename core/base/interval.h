#pragma once

#include <cstdint>

namespace flamelet {

// In nanoseconds.
struct Interval {
  int64_t from = 0;
  int64_t to = 0;

  // Where a time is, from 0 at the start to 1 at the end.
  double shareAt(int64_t time) const {
    return length() == 0 ? 0 : static_cast<double>(time - from) / static_cast<double>(length());
  }
  int64_t length() const { return to - from; }
};

} // namespace flamelet
