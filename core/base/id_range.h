#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <ranges>

namespace flamelet {

// Counts through ids, up or down. The standard's views would do, but only where the compiler inlines many layers, and
// it does not in code that is built for size.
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

// The same ids, the last first.
template <class Id> auto idRangeDown(size_t first, size_t end) {
  return std::ranges::subrange(IdIterator<Id, -1>(end - 1), IdIterator<Id, -1>(first - 1));
}

} // namespace flamelet
