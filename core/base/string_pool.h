#pragma once

#include "base/hash_index.h"
#include "base/simd.h"

#include <string_view>
#include <vector>

namespace flamelet {

enum class StringId : uint32_t { Empty = 0 };

// Holds each distinct string once. Its views are padded (see simd.h) and live as long as the pool, moved or not.
class StringPool {
public:
  StringPool() { intern(""); }
  StringPool(const StringPool&) = delete;
  StringPool& operator=(const StringPool&) = delete;
  StringPool(StringPool&&) = default;
  StringPool& operator=(StringPool&&) = default;
  ~StringPool() = default;

  StringId intern(std::string_view text) {
    return index_.findOrAdd(hashText(text), isEqualTo(text), [&] { return views_.add(store(text)); });
  }
  StringId find(std::string_view text) const { return index_.find(hashText(text), isEqualTo(text)); }

  std::string_view operator[](StringId id) const { return views_[id]; }
  size_t size() const { return views_.size(); }
  auto ids() const { return views_.ids(); }

private:
  struct IsEqualTo {
    const Column<StringId, std::string_view>* views;
    std::string_view text;
    bool operator()(StringId id) const { return simd::equal((*views)[id], text); }
  };
  IsEqualTo isEqualTo(std::string_view text) const { return {.views = &views_, .text = text}; }
  std::string_view store(std::string_view text);

  std::vector<std::vector<char>> blocks_;
  size_t usedInLastBlock_ = 0;
  Column<StringId, std::string_view> views_;
  HashIndex<StringId> index_;
};

} // namespace flamelet
