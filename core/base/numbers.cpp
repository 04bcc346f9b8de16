#include "base/numbers.h"

#include "base/simd.h"
#include "base/text.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace flamelet {
namespace {

std::string printed(const char* format, int precision, double value) {
  std::array<char, 400> text{}; // holds the largest double in fixed notation
  const int size = std::snprintf(text.data(), text.size(), format, precision, value);
  return {text.data(), static_cast<size_t>(size)};
}

// A span has two times of nineteen digits. This joins digits in pairs, fours and eights, the first in the low byte.
std::optional<uint64_t> eightDigits(uint64_t bytes) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  uint64_t digits = bytes ^ ('0' * kOnes);
  if (((digits | (digits + (6 * kOnes))) & (0xf0 * kOnes)) != 0) return std::nullopt;
  digits = ((digits * 10) + (digits >> 8U)) & 0x00ff00ff00ff00ffU;
  digits = ((digits * 100) + (digits >> 16U)) & 0x0000ffff0000ffffU;
  return ((digits * 10'000) + (digits >> 32U)) & 0xffffffffU;
}

} // namespace

std::optional<uint64_t> parseUnsigned(std::string_view text) {
  constexpr size_t kDigitsThatAlwaysFit = 19;
  if (text.empty()) return std::nullopt;
  uint64_t value = 0;
  size_t at = 0;
  for (; at + 8 <= std::min(text.size(), kDigitsThatAlwaysFit); at += 8) {
    const std::optional<uint64_t> eight = eightDigits(simd::wordAt<uint64_t>(&text[at]));
    if (!eight) return std::nullopt;
    value = (value * 100'000'000) + *eight;
  }
  for (; at < text.size(); ++at) {
    if (!isDigit(text[at])) return std::nullopt;
    const auto digit = static_cast<uint64_t>(text[at] - '0');
    if (at >= kDigitsThatAlwaysFit && value > (UINT64_MAX - digit) / 10) return std::nullopt;
    value = (value * 10) + digit;
  }
  return value;
}

std::optional<double> parseDecimal(std::string_view text) {
  if (const std::optional<uint64_t> whole = parseUnsigned(text)) return static_cast<double>(*whole);
  // strtod alone would also take "inf", "nan" and hexadecimal.
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string exactText(double value) {
  if (value == std::trunc(value) && std::abs(value) < 9e18) return std::to_string(static_cast<int64_t>(value));
  const std::string brief = printed("%.*g", 15, value);
  return std::strtod(brief.c_str(), nullptr) == value ? brief : printed("%.*g", 17, value);
}

std::string fixedText(double value, int decimals) { return printed("%.*f", decimals, value); }

} // namespace flamelet
