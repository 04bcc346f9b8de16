#pragma once

#include "base/warnings.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace flamelet {

bool isValidUtf8(std::string_view text);

// Replaces each invalid byte with U+FFFD.
std::string repairedUtf8(std::string_view text);

// The same, for text from a file: also counts the invalid bytes in a warning.
std::string repairedUtf8(std::string_view text, Warnings& warnings);

constexpr bool isCodePoint(uint64_t value) { return value < 0xd800 || (value > 0xdfff && value <= 0x10ffff); }

// Requires a valid code point.
void appendUtf8(std::string& text, char32_t codePoint);

// A lone surrogate gives bytes that are not valid.
std::string utf8Of(std::u16string_view utf16);

// Counts code points.
size_t characterCount(std::string_view text);

// Cuts the text to at most this many code points, of which the last is then an ellipsis.
std::string shortened(std::string_view text, size_t characters);

} // namespace flamelet
