#include "base/utf8.h"

#include "base/simd.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace flamelet {
namespace {

bool isContinuation(char byte) { return (static_cast<uint8_t>(byte) & 0xc0U) == 0x80U; }

// The length of the well-formed sequence that starts the text, or 0.
size_t sequenceLength(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80U) return 1;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t codePoint = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!isContinuation(byte)) return 0;
    codePoint = (codePoint << 6U) | (static_cast<uint8_t>(byte) & 0x3fU);
  }
  constexpr std::array<uint32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = codePoint >= 0xd800 && codePoint <= 0xdfff;
  return codePoint >= kSmallest[length] && codePoint <= 0x10ffff && !isSurrogate ? length : 0;
}

} // namespace

bool isValidUtf8(std::string_view text) {
  while (text.size() >= 8 && (simd::wordAt<uint64_t>(&text.front()) & 0x8080808080808080U) == 0) text.remove_prefix(8);
  while (!text.empty()) {
    const size_t length = sequenceLength(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string repairedUtf8(std::string_view text) {
  std::string repaired;
  while (!text.empty()) {
    const size_t length = sequenceLength(text);
    if (length == 0) appendUtf8(repaired, static_cast<uint8_t>(text.front()));
    repaired += text.substr(0, length);
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return repaired;
}

void appendUtf8(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80) {
    text += static_cast<char>(codePoint);
    return;
  }
  unsigned following = 1;
  if (codePoint >= 0x800) following = codePoint < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80U >> following) | (codePoint >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((codePoint >> (6 * following)) & 0x3fU));
}

size_t characterCount(std::string_view text) { return text.size() - std::ranges::count_if(text, isContinuation); }

std::string shortened(std::string_view text, size_t characters) {
  if (characterCount(text) <= characters) return std::string(text);
  size_t end = 0;
  for (size_t started = 0; isContinuation(text[end]) || ++started < characters;) ++end;
  return std::string(text.substr(0, end)) + "…";
}

} // namespace flamelet
