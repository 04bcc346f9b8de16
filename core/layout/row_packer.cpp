#include "layout/row_packer.h"

#include <utility>

namespace flamelet {

uint32_t RowPacker::place(int64_t from, int64_t to, uint32_t rows) {
  for (; !occupied_.empty() && occupied_.top().until <= from; occupied_.pop())
    release(occupied_.top().row, occupied_.top().rows);
  const uint32_t row = take(rows);
  occupied_.push({.until = to, .row = row, .rows = rows});
  return row;
}

uint32_t RowPacker::take(uint32_t rows) {
  // Giving up early costs a little room, and keeps the whole O(n log n).
  constexpr int kGapsTried = 32;
  auto gap = gaps_.begin();
  for (int tried = 0; gap != gaps_.end() && tried < kGapsTried; ++tried, ++gap) {
    const auto [row, free] = *gap;
    if (free < rows) continue;
    gaps_.erase(gap);
    if (free > rows) gaps_[row + rows] = free - rows;
    return row;
  }
  return std::exchange(end_, end_ + rows);
}

void RowPacker::release(uint32_t row, uint32_t rows) {
  auto next = gaps_.lower_bound(row);
  if (next != gaps_.end() && next->first == row + rows) {
    rows += next->second;
    next = gaps_.erase(next);
  }
  if (next != gaps_.begin()) {
    if (const auto previous = std::prev(next); previous->first + previous->second == row) {
      row = previous->first;
      rows += previous->second;
      gaps_.erase(previous);
    }
  }
  if (row + rows == end_) {
    end_ = row;
  } else {
    gaps_[row] = rows;
  }
}

} // namespace flamelet
