#include "base/string_pool.h"

#include <algorithm>
#include <array>

namespace flamelet {

StringId StringPool::intern(std::string_view text) {
  return index_.findOrAdd(
      hashText(text), [&](StringId id) { return simd::equal(views_[id], text); },
      [&] { return views_.add(store(text)); });
}

void StringPool::internAll(std::span<const std::string_view> texts, std::span<StringId> ids) {
  std::array<uint64_t, kLargestBatch> hashes{};
  std::array<bool, kLargestBatch> couldBe{};
  for (size_t at = 0; at < texts.size(); ++at) hashes[at] = hashText(texts[at]);
  for (size_t at = 0; at < texts.size(); ++at) ids[at] = index_.guess(hashes[at]);
  for (size_t at = 0; at < texts.size(); ++at) {
    const std::string_view guessed = views_[ids[at] == kNone<StringId> ? StringId::Empty : ids[at]];
    // Reading the first and last bytes prefetches the string for the full comparison below.
    couldBe[at] = !guessed.empty() && guessed.size() == texts[at].size() &&
                  ((guessed.front() ^ texts[at].front()) | (guessed.back() ^ texts[at].back())) == 0;
  }
  for (size_t at = 0; at < texts.size(); ++at) {
    if (!couldBe[at] || !simd::equal(views_[ids[at]], texts[at])) ids[at] = intern(texts[at]);
  }
}

StringId StringPool::find(std::string_view text) const {
  return index_.find(hashText(text), [&](StringId id) { return simd::equal(views_[id], text); });
}

std::string_view StringPool::store(std::string_view text) {
  constexpr size_t kBlockSize = size_t{64} * 1024;
  const size_t needed = text.size() + simd::kPadding;
  if (blocks_.empty() || usedInLastBlock_ + needed > blocks_.back().size()) {
    // Blocks start small, because many pools hold only a few strings.
    const size_t size = std::max(std::min(blocks_.empty() ? 256 : blocks_.back().size() * 4, kBlockSize), needed);
    blocks_.emplace_back().extend(size);
    usedInLastBlock_ = 0;
  }
  char* const start = &blocks_.back()[usedInLastBlock_];
  if (!text.empty()) std::memcpy(start, text.data(), text.size());
  usedInLastBlock_ += text.size();
  return {start, text.size()};
}

} // namespace flamelet
