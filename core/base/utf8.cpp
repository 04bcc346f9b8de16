#include "base/utf8.h"

#include "base/simd.h"
#include "base/text.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utf8/unchecked.h> // utfcpp's checked half throws, and most of the core is built without exceptions

namespace flamelet {
namespace {

constexpr std::string_view kReplacementCharacter = "\ufffd";

// The text up to its first invalid byte.
std::string_view validPrefix(std::string_view text) {
  // Nearly all names are ASCII, which this skips several times faster than the library does.
  constexpr uint64_t kHighBits = 0x8080808080808080U;
  size_t ascii = 0;
  while (ascii + 8 <= text.size() && (simd::wordAt<uint64_t>(&text[ascii]) & kHighBits) == 0) ascii += 8;
  while (ascii < text.size() && static_cast<uint8_t>(text[ascii]) < 0x80U) ++ascii;
  const std::string_view rest = text.substr(ascii);
  return {text.begin(), utf8::find_invalid(rest.begin(), rest.end())};
}

// Requires an invalid byte in the text.
std::string describeInvalidUtf8(std::string_view text) {
  constexpr size_t kCharactersBefore = 30;
  const std::string_view valid = validPrefix(text);
  std::string_view::iterator start = valid.end();
  for (size_t count = 0; count < kCharactersBefore && start != valid.begin(); ++count) utf8::unchecked::prior(start);
  return concat("Bytes that are not valid UTF-8 are shown as ", kReplacementCharacter, ", first 0x",
                toHex(static_cast<uint8_t>(text[valid.size()]), 2), " in ",
                excerpt(text.substr(static_cast<size_t>(start - valid.begin()))),
                ". If the file is text in another encoding, convert it to UTF-8.");
}

} // namespace

bool isValidUtf8(std::string_view text) { return validPrefix(text).size() == text.size(); }

std::string repairedUtf8(std::string_view text) {
  std::string repaired;
  while (true) {
    const std::string_view valid = validPrefix(text);
    repaired += valid;
    if (valid.size() == text.size()) return repaired;
    repaired += kReplacementCharacter;
    text.remove_prefix(valid.size() + 1);
  }
}

std::string repairedUtf8(std::string_view text, Warnings& warnings) {
  std::string repaired = repairedUtf8(text);
  const size_t invalidBytes = (repaired.size() - text.size()) / (kReplacementCharacter.size() - 1);
  warnings.add("invalid-utf8", [&] { return describeInvalidUtf8(text); }, invalidBytes);
  return repaired;
}

void appendUtf8(std::string& text, char32_t codePoint) { utf8::unchecked::append(codePoint, std::back_inserter(text)); }

std::string utf8Of(std::u16string_view utf16) {
  std::string text(3 * utf16.size(), 0);
  text.erase(utf8::unchecked::utf16to8(utf16.begin(), utf16.end(), text.begin()), text.end());
  return text;
}

// The unchecked functions would read past the end of invalid text, so these two repair it first.

size_t characterCount(std::string_view text) {
  if (isValidUtf8(text)) return static_cast<size_t>(utf8::unchecked::distance(text.begin(), text.end()));
  const std::string valid = repairedUtf8(text);
  return static_cast<size_t>(utf8::unchecked::distance(valid.begin(), valid.end()));
}

std::string shortened(std::string_view text, size_t characters) {
  // A character has at most four bytes, so the rest of a long text need not be looked at.
  if (text.size() / 4 > characters + 1) text = text.substr(0, 4 * (characters + 1));
  if (text.size() <= characters || characterCount(text) <= characters) return std::string(text);
  const std::string valid = repairedUtf8(text);
  auto end = valid.begin();
  utf8::unchecked::advance(end, std::max<size_t>(characters, 1) - 1);
  return std::string(valid.begin(), end) + "…";
}

} // namespace flamelet
