#pragma once

#include "base/hash_index.h"
#include "base/simd.h"

#include <span>
#include <string_view>
#include <vector>

namespace flamelet {

enum class StringId : uint32_t { Empty = 0 };

// Interns strings. The views that it returns are padded (see simd.h), and stay valid when the pool grows or is moved.
class StringPool {
public:
  StringPool() { intern(""); }
  StringPool(const StringPool&) = delete;
  StringPool& operator=(const StringPool&) = delete;
  StringPool(StringPool&&) = default;
  StringPool& operator=(StringPool&&) = default;
  ~StringPool() = default;

  // Not inline: the linker could otherwise keep the copy from a unit that is built for size.
  StringId intern(std::string_view text);
  // Interns up to kLargestBatch strings. Faster than `intern` in a large pool, because the cache misses overlap.
  static constexpr size_t kLargestBatch = 16;
  void internAll(std::span<const std::string_view> texts, std::span<StringId> ids);
  StringId find(std::string_view text) const;
  void reserve(size_t strings) {
    views_.reserve(strings);
    index_.reserve(strings);
  }

  std::string_view operator[](StringId id) const { return views_[id]; }
  size_t size() const { return views_.size(); }
  auto ids() const { return views_.ids(); }

private:
  std::string_view store(std::string_view text);

  std::vector<PlainVector<char>> blocks_;
  size_t usedInLastBlock_ = 0;
  Column<StringId, std::string_view> views_;
  HashIndex<StringId> index_;
};

} // namespace flamelet
