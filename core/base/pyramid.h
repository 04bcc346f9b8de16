#pragma once

#include "base/plain_vector.h"

#include <concepts>
#include <vector>

namespace flamelet {

// Summarises a sequence in blocks of 16, those in blocks of 16, and so on, so that a search or a sum over a long range
// skips most of it. A Summary starts as that of no items, and has `+=`. The items stay with the caller.
template <class Summary> class Pyramid {
public:
  Pyramid() = default;

  Pyramid(size_t size, const std::invocable<size_t> auto& summaryAt) {
    for (size_t count = size; count > 1; count = levels_.back().size()) {
      PlainVector<Summary> level((count + kBlock - 1) / kBlock, {});
      for (size_t at = 0; at < count; ++at) level[at / kBlock] += levels_.empty() ? summaryAt(at) : levels_.back()[at];
      levels_.push_back(std::move(level));
    }
  }

  // The first index in the range that `isWanted`, or else `to`. It skips the blocks for which `mayHave` is false.
  size_t first(size_t from, size_t to, const auto& mayHave, const auto& isWanted) const {
    while (from < to) {
      const size_t skipped = emptyBlockAt(from, 0, mayHave);
      if (skipped == 0 && isWanted(from)) return from;
      from += std::max<size_t>(skipped, 1);
    }
    return to;
  }

  // The last index before `to` that `isWanted`. Requires that there is one.
  size_t last(size_t to, const auto& mayHave, const auto& isWanted) const {
    while (true) {
      const size_t skipped = emptyBlockAt(to, 1, mayHave);
      if (skipped == 0 && isWanted(to - 1)) return to - 1;
      to -= std::max<size_t>(skipped, 1);
    }
  }

  Summary summaryOf(size_t from, size_t to, const std::invocable<size_t> auto& summaryAt) const {
    Summary sum{};
    while (from < to) {
      size_t level = 0;
      size_t size = 1;
      for (; level < levels_.size() && from % (size * kBlock) == 0 && size * kBlock <= to - from; size *= kBlock)
        ++level;
      sum += level == 0 ? summaryAt(from) : levels_[level - 1][from / size];
      from += size;
    }
    return sum;
  }

private:
  static constexpr size_t kBlock = 16;

  // The size of the largest block that starts at `edge` (or with `before` of 1, ends there) and has nothing wanted.
  size_t emptyBlockAt(size_t edge, size_t before, const auto& mayHave) const {
    size_t size = 1;
    for (const PlainVector<Summary>& level : levels_) {
      if (edge % kBlock != 0) break;
      edge /= kBlock;
      if (mayHave(level[edge - before])) break;
      size *= kBlock;
    }
    return size == 1 ? 0 : size;
  }

  std::vector<PlainVector<Summary>> levels_;
};

} // namespace flamelet
