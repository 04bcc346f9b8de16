#include "model/span_keys.h"

#include "base/text.h"

#include <array>
#include <optional>

namespace flamelet {
namespace {

constexpr uint8_t kUpperCase = 0x10;
constexpr uint8_t kNotHex = 0x20;

constexpr std::array<uint8_t, 256> kHexDigits = [] {
  std::array<uint8_t, 256> digits{};
  digits.fill(kNotHex);
  for (uint8_t digit = 0; digit < 10; ++digit) digits['0' + digit] = digit;
  for (uint8_t digit = 10; digit < 16; ++digit) {
    digits['a' + digit - 10] = digit;
    digits['A' + digit - 10] = digit | kUpperCase;
  }
  return digits;
}();

std::optional<ParsedSpanKey> fromHex(std::string_view text) {
  if (text.size() > 16) return std::nullopt;
  uint64_t value = 0;
  uint8_t seen = 0;
  for (const char byte : text) {
    const uint8_t digit = kHexDigits[static_cast<uint8_t>(byte)];
    seen |= digit;
    value = (value << 4U) | (digit & 0xfU);
  }
  if ((seen & kNotHex) != 0) return std::nullopt;
  return ParsedSpanKey{.key = value, .isPlainHex = text.size() == 16 && (seen & kUpperCase) == 0};
}

// Decodes up to 16 bytes of standard or URL-safe base64. The text has no padding.
std::optional<TraceKey> fromBase64(std::string_view text) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  TraceKey key;
  uint32_t pending = 0;
  unsigned pendingBits = 0;
  for (const char byte : text) {
    const size_t urlSafe = std::string_view("-_").find(byte);
    const size_t digit = urlSafe == std::string_view::npos ? kAlphabet.find(byte) : 62 + urlSafe;
    if (digit == std::string_view::npos) return std::nullopt;
    pending = (pending << 6U) | static_cast<uint32_t>(digit);
    pendingBits += 6;
    if (pendingBits < 8) continue;
    pendingBits -= 8;
    key = {.high = (key.high << 8U) | (key.low >> 56U), .low = (key.low << 8U) | ((pending >> pendingBits) & 0xffU)};
  }
  return key;
}

} // namespace

ParsedSpanKey parseSpanKey(std::string_view text) {
  if (const auto hex = fromHex(text)) return *hex;
  if (text.size() == 12 && text.ends_with('=')) {
    if (const auto decoded = fromBase64(text.substr(0, 11))) return {.key = decoded->low};
  }
  return {.key = hashText(text) | 1U};
}

TraceKey parseTraceKey(std::string_view text) {
  const size_t lowStart = text.size() > 16 ? text.size() - 16 : 0;
  const auto high = fromHex(text.substr(0, lowStart));
  const auto low = fromHex(text.substr(lowStart));
  if (high && low) return {.high = high->key, .low = low->key};
  if (text.size() == 24 && text.ends_with("==")) {
    if (const auto decoded = fromBase64(text.substr(0, 22))) return *decoded;
  }
  return {.high = UINT64_MAX, .low = hashText(text)};
}

} // namespace flamelet
