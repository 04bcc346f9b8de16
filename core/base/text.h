#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace flamelet {

constexpr bool isDigit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool isUpper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool isLower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool isSpace(char byte) { return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r'; }
constexpr char toLower(char byte) { return isUpper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }

constexpr std::string_view trimStart(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trimEnd(std::string_view text) {
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) { return trimEnd(trimStart(text)); }

constexpr bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

constexpr bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

// What follows the last slash or backslash.
constexpr std::string_view baseName(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

// Stands in for std::format, which would double the size of the module.
template <class... Parts> std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

// At least `digits` lower-case digits.
std::string toHex(uint64_t value, size_t digits = 1);

// The start of some text from a file, in quotes, for a message.
std::string excerpt(std::string_view text);

} // namespace flamelet
