#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flamelet {

bool isValidUtf8(std::string_view text);

// Reads each stray byte as Latin-1, which is often what it was, and keeps different names different.
std::string repairedUtf8(std::string_view text);

void appendUtf8(std::string& text, char32_t codePoint);

size_t characterCount(std::string_view text);

// At most this many characters, the last an ellipsis if any were cut.
std::string shortened(std::string_view text, size_t characters);

} // namespace flamelet
