#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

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
