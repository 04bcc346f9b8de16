#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>

namespace flamelet {

// Iterates over consecutive ids, up or down. std::views::iota and transform are slow in code that is built for size,
// where the compiler does not inline their many layers.
template <class Id, int Step> class IdIterator {
public:
  // NOLINTBEGIN(readability-identifier-naming)
  using value_type = Id;
  using reference = Id;
  using difference_type = ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  // NOLINTEND(readability-identifier-naming)

  IdIterator() = default;
  explicit IdIterator(size_t index) : index_(static_cast<ptrdiff_t>(index)) {}

  Id operator*() const { return static_cast<Id>(index_); }
  Id operator[](ptrdiff_t steps) const { return *(*this + steps); }

  IdIterator& operator+=(ptrdiff_t steps) {
    index_ += Step * steps;
    return *this;
  }
  IdIterator& operator-=(ptrdiff_t steps) { return *this += -steps; }
  IdIterator& operator++() { return *this += 1; }
  IdIterator& operator--() { return *this -= 1; }
  IdIterator operator++(int) { return (*this += 1) - 1; }
  IdIterator operator--(int) { return (*this -= 1) + 1; }
  friend IdIterator operator+(IdIterator at, ptrdiff_t steps) { return at += steps; }
  friend IdIterator operator+(ptrdiff_t steps, IdIterator at) { return at += steps; }
  friend IdIterator operator-(IdIterator at, ptrdiff_t steps) { return at -= steps; }
  friend ptrdiff_t operator-(IdIterator one, IdIterator other) { return (one.index_ - other.index_) * Step; }
  friend bool operator==(IdIterator one, IdIterator other) { return one.index_ == other.index_; }
  friend auto operator<=>(IdIterator one, IdIterator other) { return one - other <=> ptrdiff_t{0}; }

private:
  ptrdiff_t index_ = 0;
};

template <class Id> auto idRange(size_t first, size_t end) {
  return std::ranges::subrange(IdIterator<Id, 1>(first), IdIterator<Id, 1>(end));
}

// The ids of `idRange(first, end)` in reverse order.
template <class Id> auto idRangeDown(size_t first, size_t end) {
  return std::ranges::subrange(IdIterator<Id, -1>(end - 1), IdIterator<Id, -1>(first - 1));
}

} // namespace flamelet
