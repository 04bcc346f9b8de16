#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

struct Control {
  uint32_t codePoint;
  size_t size;
};

// Returns the first character of the UTF-8 text if it is a control character or changes the direction of the text.
inline std::optional<Control> controlAt(std::string_view text) {
  const auto byte = [&](size_t at) -> uint32_t { return at < text.size() ? static_cast<uint8_t>(text[at]) : 0; };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return Control{.codePoint = byte(0), .size = 1};
  if (byte(0) == 0xc2 && byte(1) < 0xa0) return Control{.codePoint = byte(1), .size = 2};
  if (byte(0) != 0xe2) return std::nullopt;
  const uint32_t codePoint = 0x2000U | ((byte(1) & 0x3fU) << 6U) | (byte(2) & 0x3fU);
  const bool isDirectional =
      (codePoint >= 0x202a && codePoint <= 0x202e) || (codePoint >= 0x2066 && codePoint <= 0x2069);
  return isDirectional ? std::optional(Control{.codePoint = codePoint, .size = 3}) : std::nullopt;
}

// Escapes each control character, as in `\u001b`.
std::string printable(std::string_view text);

enum class Align : uint8_t { Left, Right };

// Formats rows as a text table, with control characters escaped.
std::string alignColumns(const std::vector<Align>& columns, std::vector<std::vector<std::string>> rows);

} // namespace flamelet
