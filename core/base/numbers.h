#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

// Parses text that is all decimal digits. Returns nothing for other text, or if the number does not fit.
std::optional<uint64_t> parseUnsigned(std::string_view text);

// Parses text that is exactly one finite decimal number, with an optional sign, fraction and exponent.
std::optional<double> parseDecimal(std::string_view text);

// Formats a number so that it parses back to the same double. An integer gets no exponent.
std::string exactText(double value);

std::string fixedText(double value, int decimals);

} // namespace flamelet
