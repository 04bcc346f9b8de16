#include "read/encoding.h"

#include "base/text.h"
#include "base/utf8.h"

namespace flamelet {
namespace {

char32_t unitAt(std::string_view bytes, size_t offset, Encoding encoding) {
  const auto first = static_cast<uint8_t>(bytes[offset]);
  const auto second = static_cast<uint8_t>(bytes[offset + 1]);
  return encoding == Encoding::Utf16Little ? first + (second * 256U) : second + (first * 256U);
}

bool startsAsAscii(std::string_view head, Encoding encoding) {
  constexpr size_t kBytesTested = 8;
  if (head.size() < kBytesTested) return false;
  for (size_t offset = 0; offset < kBytesTested; offset += 2) {
    const char32_t unit = unitAt(head, offset, encoding);
    if (unit >= 0x7f || (unit < ' ' && !isSpace(static_cast<char>(unit)))) return false;
  }
  return true;
}

bool isHighSurrogate(char32_t unit) { return unit >= 0xd800 && unit < 0xdc00; }
bool isLowSurrogate(char32_t unit) { return unit >= 0xdc00 && unit < 0xe000; }

} // namespace

DetectedEncoding detectEncoding(std::string_view head) {
  if (head.starts_with("\xef\xbb\xbf")) return {.encoding = Encoding::Bytes, .markSize = 3};
  if (head.starts_with("\xff\xfe")) return {.encoding = Encoding::Utf16Little, .markSize = 2};
  if (head.starts_with("\xfe\xff")) return {.encoding = Encoding::Utf16Big, .markSize = 2};
  for (const Encoding encoding : {Encoding::Utf16Little, Encoding::Utf16Big}) {
    if (startsAsAscii(head, encoding)) return {.encoding = encoding};
  }
  return {};
}

size_t decodeUtf16(std::string_view bytes, Encoding encoding, std::string& text) {
  size_t offset = 0;
  for (; offset + 2 <= bytes.size(); offset += 2) {
    char32_t codePoint = unitAt(bytes, offset, encoding);
    if (isHighSurrogate(codePoint)) {
      if (offset + 4 > bytes.size()) break;
      if (const char32_t low = unitAt(bytes, offset + 2, encoding); isLowSurrogate(low)) {
        codePoint = 0x10000 + ((codePoint - 0xd800) << 10U) + (low - 0xdc00);
        offset += 2;
      }
    }
    appendUtf8(text, isHighSurrogate(codePoint) || isLowSurrogate(codePoint) ? U'\ufffd' : codePoint);
  }
  return offset;
}

} // namespace flamelet
