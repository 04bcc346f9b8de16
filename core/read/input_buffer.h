#pragma once

#include "base/plain_vector.h"
#include "base/simd.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

namespace flamelet {

// The bytes that have arrived and are not yet read, always padded (see simd.h).
class InputBuffer {
public:
  // Returns room for the next bytes. Call `commit` with the number that were written.
  std::span<char> room(size_t size) {
    const size_t needed = size_ + size + simd::kPadding;
    if (needed > storage_.size()) storage_.extend(needed - storage_.size());
    return {storage_.begin() + size_, size};
  }
  void commit(size_t size) { size_ += size; }

  void append(std::string_view bytes) {
    std::ranges::copy(bytes, room(bytes.size()).begin());
    commit(bytes.size());
  }

  void drop(size_t size) {
    if (size == 0) return;
    size_ -= size;
    std::memmove(storage_.begin(), &storage_[size], size_);
  }

  std::string_view bytes() const { return {storage_.begin(), size_}; }

private:
  PlainVector<char> storage_{simd::kPadding, 0};
  size_t size_ = 0;
};

} // namespace flamelet
