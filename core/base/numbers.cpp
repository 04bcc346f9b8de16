#include "base/numbers.h"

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

} // namespace

std::optional<uint64_t> parseUnsigned(std::string_view text) {
  constexpr size_t kDigitsThatAlwaysFit = 19;
  if (text.empty()) return std::nullopt;
  uint64_t value = 0;
  for (size_t at = 0; at < text.size(); ++at) {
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
