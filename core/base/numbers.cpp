#include "base/numbers.h"

#include "base/simd.h"
#include "base/text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <fast_float/fast_float.h> // Emscripten's libc++ has std::from_chars only for integers
#include <memory>
#include <utility>

namespace flamelet {
namespace {

constexpr size_t kDigitsThatFit = 19;

// Not std::to_chars, whose tables for floating point would add 47 KB to the gzipped module.
std::string printed(double value, bool isFixed, int precision) {
  std::array<char, 400> text{};
  const int size = std::snprintf(text.data(), text.size(), isFixed ? "%.*f" : "%.*g", precision, value);
  return {text.data(), std::min<size_t>(size, text.size() - 1)};
}

[[gnu::always_inline]] inline std::optional<uint64_t> parsedInBase(std::string_view text, int base) {
  const char* const end = std::to_address(text.end());
  uint64_t value = 0;
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::optional<uint64_t> parseUnsigned(std::string_view text) {
  if (text.empty() || text.size() > kDigitsThatFit) return parsedInBase(text, 10);
  // Fast path: this cannot overflow.
  uint64_t value = 0;
  for (; text.size() >= sizeof(uint64_t); text.remove_prefix(sizeof(uint64_t))) {
    const auto word = simd::wordAt<uint64_t>(&text.front());
    if (leadingDigitCount(word) < sizeof word) return std::nullopt;
    value = (value * 100'000'000) + valueOfDigits(word, sizeof word);
  }
  for (const char digit : text) {
    if (!isDigit(digit)) return std::nullopt;
    value = (value * 10) + (digit - '0');
  }
  return value;
}

std::optional<uint64_t> parseHex(std::string_view text) { return parsedInBase(withoutPrefix(text, "0x"), 16); }

uint64_t bigEndian(std::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = (number << 8U) | static_cast<uint8_t>(byte);
  return number;
}

std::optional<double> parseDecimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const end = std::to_address(text.end());
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(std::to_address(text.begin()), end, value);
  // Out of range is not an error here: overflow gives infinity, which is refused, and underflow gives zero.
  if (error == std::errc::invalid_argument || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string exactText(double value) {
  if (value == std::trunc(value) && std::abs(value) < 9e18) return std::to_string(static_cast<int64_t>(value));
  // The shortest form would write 0.0001 as 1e-04, which flamegraph.pl does not read as a count.
  const std::string brief = printed(value, false, 15);
  return parseDecimal(brief) == value ? brief : printed(value, false, 17);
}

std::string fixedText(double value, int decimals) {
  // Fast path: away from a tie, the product's rounding error cannot change a digit.
  constexpr std::array<uint32_t, 4> kScales = {1, 10, 100, 1000};
  const uint32_t scale = std::cmp_less(decimals, kScales.size()) ? kScales[decimals] : 0;
  const double scaled = value * scale;
  const double rounded = std::nearbyint(scaled);
  const bool roundsSurely = scaled > 0 && scaled < 1e9 && std::abs(scaled - rounded) < 0.499;
  if (!roundsSurely) return printed(value, true, decimals);
  const auto digits = static_cast<uint32_t>(rounded);
  if (decimals == 0) return concat(digits);
  return concat(digits / scale, '.', std::string_view(concat(scale + (digits % scale))).substr(1));
}

} // namespace flamelet
