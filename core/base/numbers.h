#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

// These two read eight bytes of text at once, with no branch. `digits` is from 1 to 8.
constexpr size_t leadingDigitCount(uint64_t word) {
  const uint64_t values = word ^ 0x3030303030303030U;
  return std::countr_zero(((values + 0x7676767676767676U) | values) & 0x8080808080808080U) / 8;
}
constexpr uint64_t valueOfDigits(uint64_t word, size_t digits) {
  word = (word << (64 - (8 * digits))) & 0x0f0f0f0f0f0f0f0fU;
  word = ((word * 10) + (word >> 8U)) & 0x00ff00ff00ff00ffU;
  word = ((word * 100) + (word >> 16U)) & 0x0000ffff0000ffffU;
  return ((word * 10000) + (word >> 32U)) & 0xffffffffU;
}

// Parses text that is all decimal digits. Returns nothing for other text, or if the number does not fit.
std::optional<uint64_t> parseUnsigned(std::string_view text);

// The same for hexadecimal digits, with or without `0x`.
std::optional<uint64_t> parseHex(std::string_view text);

// The number that up to eight bytes hold, the highest first.
uint64_t bigEndian(std::string_view bytes);

// Parses text that is exactly one finite decimal number, with an optional sign, fraction and exponent.
std::optional<double> parseDecimal(std::string_view text);

// Formats a number so that it parses back to the same double. An integer gets no exponent.
std::string exactText(double value);

std::string fixedText(double value, int decimals);

} // namespace flamelet
