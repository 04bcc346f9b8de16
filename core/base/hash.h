#pragma once

#include "base/simd.h"

#include <cstdint>
#include <string_view>

namespace flamelet {

// Mixes a word into a hash. It uses a 64-bit multiply, because wasm has no 128-bit one.
constexpr uint64_t mix(uint64_t state, uint64_t word) {
  state = (state ^ word) * 0x9e3779b97f4a7c15ULL;
  return state ^ (state >> 32U);
}

template <class... Words> constexpr uint64_t hashWords(Words... words) {
  uint64_t state = 0x243f6a8885a308d3ULL;
  ((state = mix(state, static_cast<uint64_t>(words))), ...);
  return mix(state, 0);
}

inline uint64_t hashText(std::string_view text) {
  const auto wordAt = [&](size_t offset) { return simd::wordAt<uint64_t>(text.data() + offset); };
  uint64_t state = mix(0, text.size());
  if (text.size() < sizeof(uint64_t)) {
    uint64_t word = 0;
    for (const char byte : text) word = (word << 8U) | static_cast<uint8_t>(byte);
    return hashWords(state, word);
  }
  const size_t lastWord = text.size() - sizeof(uint64_t);
  for (size_t offset = 0; offset < lastWord; offset += sizeof(uint64_t)) state = mix(state, wordAt(offset));
  return hashWords(state, wordAt(lastWord));
}

} // namespace flamelet
