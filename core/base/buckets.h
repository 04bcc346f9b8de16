#pragma once

#include "base/ids.h"

#include <numeric>
#include <span>
#include <vector>

namespace flamelet {

// Groups items into numbered buckets with a counting sort. Items keep their order within a bucket.
template <class Item> class Buckets {
public:
  Buckets() = default;

  Buckets(size_t bucketCount, const std::ranges::range auto& items, const std::invocable<Item> auto& bucketOf)
      : starts_(bucketCount + 2, 0) {
    for (const Item item : items) ++starts_[bucketOf(item) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_[bucketCount + 1], {});
    for (const Item item : items) items_[starts_[bucketOf(item) + 1]++] = item;
    starts_.resize(bucketCount + 1, 0);
  }

  std::span<Item> operator[](size_t bucket) {
    return {items_.begin() + starts_[bucket], items_.begin() + starts_[bucket + 1]};
  }
  std::span<const Item> operator[](size_t bucket) const {
    return {items_.begin() + starts_[bucket], items_.begin() + starts_[bucket + 1]};
  }
  std::span<const Item> all() const { return items_; }
  size_t size() const { return starts_.size() - 1; }

private:
  PlainVector<int32_t> starts_{1, 0};
  PlainVector<Item> items_;
};

} // namespace flamelet
