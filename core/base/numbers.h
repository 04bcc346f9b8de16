#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

// Digits alone, the whole text.
std::optional<uint64_t> parseUnsigned(std::string_view text);

// A finite decimal with an optional sign, fraction and exponent, the whole text.
std::optional<double> parseDecimal(std::string_view text);

// Reads back as the same double; a whole number is written out in full.
std::string exactText(double value);

std::string fixedText(double value, int decimals);

} // namespace flamelet
