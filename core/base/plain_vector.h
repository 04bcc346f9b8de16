#pragma once

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace flamelet {

// Like realloc, but running out of memory throws std::bad_alloc.
void* reallocated(void* block, size_t count, size_t sizeOfOne);

// A vector for trivially copyable values. It grows with realloc, which can often extend a large block in place. All
// types share that code, so `push_back` inlines to a few instructions.
template <class Value> class PlainVector {
public:
  PlainVector() = default;
  PlainVector(size_t size, const Value& value) { resize(size, value); }
  PlainVector(const PlainVector& other) {
    reserve(other.size_);
    size_ = other.size_;
    if (size_ > 0) std::memcpy(static_cast<void*>(values_), other.values_, size_ * sizeof(Value));
  }
  PlainVector(PlainVector&& other) noexcept { swap(other); }
  PlainVector& operator=(PlainVector other) noexcept {
    swap(other);
    return *this;
  }
  ~PlainVector() {
    if (capacity_ > 0) std::free(values_);
  }

  // Shares these values, to save the copy of a column with millions of rows. It must not be changed, or outlive this.
  PlainVector alias() const {
    PlainVector alias;
    alias.values_ = values_;
    alias.size_ = size_;
    return alias;
  }

  [[gnu::always_inline]] Value& operator[](size_t index) const {
    assert(index < size_);
    return values_[index];
  }

  // NOLINTNEXTLINE(readability-identifier-naming): matches std::vector
  [[gnu::always_inline]] void push_back(Value value) {
    if (size_ == capacity_) [[unlikely]]
      reserve((2 * size_) + 4);
    values_[size_++] = value;
  }

  // Appends `count` uninitialised values, and returns a pointer to the first.
  Value* extend(size_t count) {
    if (count > capacity_ - size_) reserve(size_ + std::max(count, size_ / 2));
    size_ += count;
    return end() - count;
  }

  Value& back() const { return (*this)[size_ - 1]; }

  Value takeLast() {
    assert(size_ > 0);
    return values_[--size_];
  }

  [[gnu::noinline]] void reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    assert(capacity_ > 0 || size_ == 0);
    values_ = static_cast<Value*>(reallocated(values_, capacity, sizeof(Value)));
    capacity_ = capacity;
  }

  [[gnu::noinline]] void resize(size_t size, Value value) {
    if (size > capacity_) reserve(std::max(size, 2 * size_));
    for (size_t index = size_; index < size; ++index) values_[index] = value;
    size_ = size;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value* begin() { return values_; }
  Value* end() { return values_ + size_; }
  const Value* begin() const { return values_; }
  const Value* end() const { return values_ + size_; }

private:
  void swap(PlainVector& other) noexcept {
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Value* values_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

} // namespace flamelet
