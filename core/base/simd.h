#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// Clang's own vector types, which become wasm SIMD, SSE or NEON from one source.
namespace flamelet::simd {

// "Padded" text is followed by this many readable bytes of any value, so that no loop needs a scalar tail.
inline constexpr size_t kPadding = 64;
inline constexpr size_t kWidth = 16;

using Bytes = char __attribute__((vector_size(kWidth)));

template <class Word> [[gnu::always_inline]] inline Word wordAt(const char* at) {
  Word word;
  __builtin_memcpy(&word, at, sizeof word);
  return word;
}

inline Bytes load(const char* at) { return wordAt<Bytes>(at); }

// Converts a vector comparison to a bit mask, with the first lane in the lowest bit.
inline uint32_t bits(auto comparison) {
  using Lanes = bool __attribute__((ext_vector_type(kWidth)));
  return __builtin_bit_cast(uint16_t, __builtin_convertvector(comparison, Lanes));
}

// Returns the offset of the first `Wanted` byte in padded text, or the text's size if there is none.
template <char... Wanted> size_t find(std::string_view padded) {
  for (size_t offset = 0; offset < padded.size(); offset += kWidth) {
    const Bytes bytes = load(&padded[offset]);
    if (const uint32_t found = bits(((bytes == Wanted) | ...))) {
      return std::min(offset + std::countr_zero(found), padded.size());
    }
  }
  return padded.size();
}

template <char Wanted> size_t count(std::string_view padded) {
  size_t total = 0;
  for (size_t offset = 0; offset < padded.size(); offset += kWidth) {
    const uint32_t inside = (1U << std::min(kWidth, padded.size() - offset)) - 1;
    total += std::popcount(bits(load(&padded[offset]) == Wanted) & inside);
  }
  return total;
}

// Compares two strings inline, without a call to memcmp. They need no padding.
inline bool equal(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  const auto hasSameEnds = [&]<class Word>(Word /*size*/) {
    const size_t last = one.size() - sizeof(Word);
    const auto isSameAt = [&](size_t at) { return wordAt<Word>(&one[at]) == wordAt<Word>(&other[at]); };
    return isSameAt(0) && isSameAt(last);
  };
  if (one.size() < 4) return std::ranges::equal(one, other, [](char left, char right) { return left == right; });
  if (one.size() < kWidth) return one.size() < 8 ? hasSameEnds(uint32_t{}) : hasSameEnds(uint64_t{});
  const auto differsAt = [&](size_t offset) { return bits(load(&one[offset]) != load(&other[offset])) != 0; };
  for (size_t offset = 0; offset < one.size() - kWidth; offset += kWidth) {
    if (differsAt(offset)) return false;
  }
  return !differsAt(one.size() - kWidth);
}

// Compares text with a literal in at most three word comparisons, whereas `==` would call memcmp.
template <size_t Size>
[[gnu::always_inline]] inline bool is(std::string_view text,
                                      const char (&word)[Size]) { // NOLINT(modernize-avoid-c-arrays)
  constexpr size_t kLength = Size - 1;
  using Word = std::conditional_t<(kLength >= 8), uint64_t, std::conditional_t<(kLength >= 4), uint32_t, uint16_t>>;
  static_assert(kLength >= sizeof(Word) && kLength <= 3 * sizeof(Word));
  const char* const letters = word;
  const auto isSameAt = [&](size_t at) { return wordAt<Word>(text.data() + at) == wordAt<Word>(letters + at); };
  return text.size() == kLength && isSameAt(0) && isSameAt((kLength - sizeof(Word)) / 2) &&
         isSameAt(kLength - sizeof(Word));
}

// commonPrefixSize, startsWith and isBefore require padded text.
inline size_t commonPrefixSize(std::string_view one, std::string_view other) {
  const size_t most = std::min(one.size(), other.size());
  for (size_t offset = 0; offset < most; offset += kWidth) {
    if (const uint32_t different = bits(load(&one[offset]) != load(&other[offset]))) {
      return std::min(offset + std::countr_zero(different), most);
    }
  }
  return most;
}

inline bool startsWith(std::string_view text, std::string_view prefix) {
  return commonPrefixSize(text, prefix) == prefix.size();
}

inline bool isBefore(std::string_view one, std::string_view other) {
  const size_t common = commonPrefixSize(one, other);
  if (common == one.size() || common == other.size()) return one.size() < other.size();
  return static_cast<uint8_t>(one[common]) < static_cast<uint8_t>(other[common]);
}

} // namespace flamelet::simd
