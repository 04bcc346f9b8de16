#include "read/common/json_profile_reader.h"

#include "base/numbers.h"
#include "base/simd.h"
#include "base/text.h"

namespace flamelet {

std::string JsonProfileReader::textOfToken(std::string_view token) {
  if (!token.starts_with('"')) return std::string(token);
  if (!token.contains('\\')) return std::string(token.substr(1, token.size() - 2));
  const std::string padded = concat('[', token, ']', std::string(simd::kPadding, ' '));
  std::string text;
  parser.eachValue({padded.data(), token.size() + 2}, "string", [&](json::value value) { text = scalarText(value); });
  return text;
}

void JsonProfileReader::refuseIfCutShort() const {
  if (const std::optional<std::string>& cut = splitter.cutShortAt())
    throw BadInput(concat("The JSON is cut short at ", *cut, ", and this format cannot be read in part."));
}

std::optional<double> parseQuantity(std::string_view text) {
  // Fast path: most are whole.
  if (const std::optional<uint64_t> whole = parseUnsigned(text)) return static_cast<double>(*whole);
  // Far beyond any time or weight, and small enough that no sum overflows.
  constexpr double kLargest = 1e30;
  const std::optional<double> number = parseDecimal(text);
  return number && std::abs(*number) <= kLargest ? number : std::nullopt;
}

double numberOf(std::string_view key, std::string_view text) {
  const std::optional<double> number = parseQuantity(text);
  if (!number)
    throw BadJsonValue(concat(excerpt(key), " has ", excerpt(text), ", which is not a number, or is out of range"), 0);
  return *number;
}

uint32_t placeNumber(std::string_view text, int first) {
  return static_cast<uint32_t>(std::clamp(parseDecimal(text).value_or(-1) + 1 - first, 0.0, 4e9));
}

} // namespace flamelet
