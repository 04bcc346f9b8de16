// Emscripten's own go a byte at a time, and every comparison and search of a string_view comes here.
#include "base/simd.h"

using namespace flamelet::simd;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int memcmp(const void* one, const void* other, size_t size) {
  const auto* const left = static_cast<const char*>(one);
  const auto* const right = static_cast<const char*>(other);
  size_t at = 0;
  for (; at + kWidth <= size; at += kWidth) {
    if (bits(load(left + at) != load(right + at)) != 0) break;
  }
  while (at + sizeof(uint32_t) <= size && wordAt<uint32_t>(left + at) == wordAt<uint32_t>(right + at))
    at += sizeof(uint32_t);
  for (; at < size; ++at) {
    if (left[at] != right[at]) return static_cast<uint8_t>(left[at]) - static_cast<uint8_t>(right[at]);
  }
  return 0;
}

extern "C" void* memchr(const void* bytes, int wanted, size_t size) {
  auto* const text = const_cast<char*>(static_cast<const char*>(bytes));
  const auto byte = static_cast<char>(wanted);
  size_t at = 0;
  for (; size - at >= kWidth; at += kWidth) {
    if (const uint32_t found = bits(load(text + at) == byte)) return text + at + std::countr_zero(found);
  }
  for (; at < size; ++at) {
    if (text[at] == byte) return text + at;
  }
  return nullptr;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
