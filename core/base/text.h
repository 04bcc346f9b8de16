#pragma once

#include <algorithm>
#include <array>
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
// In most languages. Any byte of a character beyond ASCII counts.
constexpr bool isIdentifierPart(char byte) {
  return isLower(byte) || isUpper(byte) || isDigit(byte) || byte == '_' || byte == '$' ||
         static_cast<uint8_t>(byte) > 0x7f;
}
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

constexpr std::string_view withoutPrefix(std::string_view text, std::string_view prefix) {
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

constexpr std::string_view withoutSuffix(std::string_view text, std::string_view suffix) {
  return text.substr(0, text.size() - (text.ends_with(suffix) ? suffix.size() : 0));
}

// The bytes that a text has. A search for a word is skipped if one of its bytes is missing.
class ByteSet {
public:
  constexpr explicit ByteSet(std::string_view text = "") {
    for (const unsigned char byte : text) bits_[(byte / 64U) % 2U] |= uint64_t{1} << (byte % 64U);
  }
  // Bytes beyond ASCII share the bits of others, so this may be true wrongly, but is never false wrongly.
  constexpr bool mayHave(const ByteSet& other) const {
    return ((other.bits_[0] & ~bits_[0]) | (other.bits_[1] & ~bits_[1])) == 0;
  }

private:
  std::array<uint64_t, 2> bits_{};
};

// Removes the first word, and the white space around it, from the text.
std::string_view takeWord(std::string_view& text);

// Changes only ASCII letters.
std::string lowerCased(std::string_view text);

// Trims the text, and replaces each run of white space with one space.
std::string onOneLine(std::string_view text);

// In lower case and without underscores, so that `span_id`, `spanId` and `SpanId` are equal.
std::string plainSpelling(std::string_view key);

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices);
bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts);

// Returns the part of the path after its last slash or backslash.
constexpr std::string_view baseName(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

// Returns the offset of the `(` that the `)` at `close` belongs to, or npos.
size_t openingBracketOf(std::string_view text, size_t close);

// An argument of `concat`: borrowed text, a character or an integer.
class TextPart {
public:
  explicit TextPart(std::string_view text) : data_(text.data()), value_(text.size()), kind_(Kind::Text) {}
  explicit TextPart(char byte) : value_(static_cast<uint8_t>(byte)), kind_(Kind::Byte) {}
  template <std::integral Whole>
  explicit TextPart(Whole number)
      : value_(static_cast<uint64_t>(number)), kind_(std::is_signed_v<Whole> ? Kind::Signed : Kind::Unsigned) {}

  static std::string join(std::initializer_list<TextPart> parts);

private:
  enum class Kind : uint8_t { Text, Byte, Signed, Unsigned };

  const char* data_ = nullptr;
  uint64_t value_;
  Kind kind_;
};

// Joins text, characters and integers. Used instead of std::format, which would double the size of the module.
template <class... Parts> std::string concat(const Parts&... parts) { return TextPart::join({TextPart(parts)...}); }

// Formats in lower-case hexadecimal, padded with zeros to at least `digits`.
std::string toHex(uint64_t value, size_t digits = 1);
std::string hexOfBytes(std::string_view bytes);
// The same into `digits`, which has room for two for each byte.
void writeHex(std::string_view bytes, char* digits);

// Quotes the first 60 characters of text from a file, for use in a message.
std::string excerpt(std::string_view text);

} // namespace flamelet
