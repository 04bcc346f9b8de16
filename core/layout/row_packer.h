#pragma once

#include <cstdint>
#include <map>
#include <queue>
#include <vector>

namespace flamelet {

// Stacks rectangles, given in the order of their left edges, each as near row 0 as it fits.
class RowPacker {
public:
  // The first of the rectangle's rows.
  uint32_t place(int64_t from, int64_t to, uint32_t rows);

private:
  struct Occupied {
    int64_t until;
    uint32_t row;
    uint32_t rows;
    bool operator<(const Occupied& other) const { return until > other.until; }
  };

  uint32_t take(uint32_t rows);
  void release(uint32_t row, uint32_t rows);

  std::priority_queue<Occupied> occupied_; // the first to end on top
  std::map<uint32_t, uint32_t> gaps_;      // free rows among the occupied: the first, and how many
  uint32_t end_ = 0;                       // all rows from here on are free
};

} // namespace flamelet
