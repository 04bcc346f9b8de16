#include "base/text.h"

#include "base/simd.h"
#include "base/utf8.h"

#include <array>
#include <charconv>
#include <memory>

namespace flamelet {

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [&](std::string_view choice) { return simd::equal(choice, text); });
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

void writeHex(std::string_view bytes, char* digits) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (const unsigned char byte : bytes) {
    *digits++ = kDigits[byte >> 4U];
    *digits++ = kDigits[byte & 0xfU];
  }
}

std::string hexOfBytes(std::string_view bytes) {
  std::string text(bytes.size() * 2, '0');
  writeHex(bytes, text.data());
  return text;
}

std::string_view takeWord(std::string_view& text) {
  text = trimStart(text);
  const std::string_view word = text.substr(0, std::ranges::find_if(text, isSpace) - text.begin());
  text = trimStart(text.substr(word.size()));
  return word;
}

std::string lowerCased(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), toLower);
  return lower;
}

std::string onOneLine(std::string_view text) {
  std::string line;
  for (text = trim(text); !text.empty();) line.append(line.empty() ? "" : " ").append(takeWord(text));
  return line;
}

std::string plainSpelling(std::string_view key) {
  std::string plain;
  for (const char byte : key) {
    if (byte != '_') plain += toLower(byte);
  }
  return plain;
}

std::string TextPart::join(std::initializer_list<TextPart> parts) {
  constexpr size_t kLongestNumber = 20;
  size_t room = 0;
  for (const TextPart& part : parts) {
    const size_t mostDigits = part.value_ < 1000 ? 3 : kLongestNumber;
    room += part.kind_ == Kind::Text ? part.value_ : mostDigits;
  }
  // Written in place: the library's own appending is built for size, and is several times slower.
  std::string text;
  text.resize_and_overwrite(room, [&](char* start, size_t /*room*/) {
    char* end = start;
    for (const TextPart& part : parts) {
      switch (part.kind_) {
      case Kind::Text: end = std::copy_n(part.data_, part.value_, end); break;
      case Kind::Byte: *end++ = static_cast<char>(part.value_); break;
      case Kind::Signed: end = std::to_chars(end, start + room, static_cast<int64_t>(part.value_)).ptr; break;
      case Kind::Unsigned: end = std::to_chars(end, start + room, part.value_).ptr; break;
      }
    }
    return end - start;
  });
  return text;
}

size_t openingBracketOf(std::string_view text, size_t close) {
  for (size_t at = close + 1, depth = 0; at-- > 0;) {
    if (text[at] == ')') ++depth;
    if (text[at] == '(' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

std::string toHex(uint64_t value, size_t digits) {
  std::array<char, 16> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.data(), std::to_address(buffer.end()), value, 16).ptr);
  if (text.size() < digits) text.insert(0, digits - text.size(), '0');
  return text;
}

std::string excerpt(std::string_view text) {
  constexpr size_t kCharacters = 60;
  return concat('"', shortened(repairedUtf8(text.substr(0, kCharacters * 5)), kCharacters), '"');
}

} // namespace flamelet
