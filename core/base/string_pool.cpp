#include "base/string_pool.h"

#include <algorithm>

namespace flamelet {

StringId StringPool::intern(std::string_view text) {
  return index_.findOrAdd(
      hashText(text), [&](StringId id) { return simd::equal(views_[id], text); },
      [&] { return views_.add(store(text)); });
}

StringId StringPool::find(std::string_view text) const {
  return index_.find(hashText(text), [&](StringId id) { return simd::equal(views_[id], text); });
}

std::string_view StringPool::store(std::string_view text) {
  constexpr size_t kBlockSize = size_t{64} * 1024;
  const size_t needed = text.size() + simd::kPadding;
  if (blocks_.empty() || usedInLastBlock_ + needed > blocks_.back().size()) {
    // Many pools hold only a few strings.
    blocks_.emplace_back(std::max(std::min(blocks_.empty() ? 256 : blocks_.back().size() * 4, kBlockSize), needed));
    usedInLastBlock_ = 0;
  }
  char* const start = &blocks_.back()[usedInLastBlock_];
  std::ranges::copy(text, start);
  usedInLastBlock_ += text.size();
  return {start, text.size()};
}

} // namespace flamelet
