#include "read/common/markup_reader.h"

#include "base/text.h"
#include "base/utf8.h"

#include <charconv>

namespace flamelet {
namespace {

std::optional<char32_t> characterNamed(std::string_view entity) {
  constexpr std::array<std::pair<std::string_view, char>, 5> kNamed = {
      {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
  for (const auto& [name, character] : kNamed) {
    if (entity == name) return character;
  }
  if (!entity.starts_with('#')) return std::nullopt;
  const bool isHex = entity.starts_with("#x");
  uint32_t code = 0;
  std::from_chars(entity.data() + (isHex ? 2 : 1), entity.data() + entity.size(), code, isHex ? 16 : 10);
  return code == 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? std::nullopt
                                                                           : std::optional<char32_t>(code);
}

// Returns the size of the tag, comment or CDATA section at the start of the text, or 0 if it is incomplete.
size_t markupSize(std::string_view text) {
  const auto sizeTo = [&](std::string_view closing) {
    const size_t end = text.find(closing);
    return end == std::string_view::npos ? 0 : end + closing.size();
  };
  if (text.starts_with("<![CDATA[")) return sizeTo("]]>");
  if (text.starts_with("<!--")) return sizeTo("-->");
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '>') return at + 1;
    // An attribute's value may have a `>`.
    if (text[at - 1] == '=' && (text[at] == '"' || text[at] == '\''))
      at = std::min(text.find(text[at], at + 1), text.size());
  }
  return 0;
}

} // namespace

size_t MarkupReader::consume(std::string_view bytes, bool /*isEnd*/) {
  for (size_t used = 0;;) {
    const size_t start = std::min(bytes.find('<', used), bytes.size());
    const std::string_view whole = bytes.substr(start, markupSize(bytes.substr(start)));
    if (whole.empty() && bytes.size() - used > kLargestItem)
      throw BadInput(concat("An element of the XML is longer than the limit of ", kLargestItemText, "."));
    if (whole.empty()) return used;
    const bool isEndTag = whole.starts_with("</");
    const std::string_view name = whole.substr(isEndTag ? 2 : 1);
    readTag({.name = name.substr(0, name.find_first_of(" \t\r\n/>")),
             .whole = whole,
             .textBefore = bytes.substr(used, start - used),
             .opens = !isEndTag,
             .closes = isEndTag || whole.ends_with("/>")});
    used = start + whole.size();
  }
}

std::string_view MarkupReader::Tag::attribute(std::string_view wanted) const {
  for (std::string_view rest = whole;;) {
    const size_t equals = rest.find('=');
    if (equals == std::string_view::npos || rest.find_first_of("\"'", equals) != equals + 1) return "";
    const size_t end = rest.find(rest[equals + 1], equals + 2);
    if (end == std::string_view::npos) return "";
    const std::string_view key = rest.substr(0, equals);
    if (key.substr(key.find_last_of(" \t\r\n") + 1) == wanted) return rest.substr(equals + 2, end - equals - 2);
    rest.remove_prefix(end + 1);
  }
}

std::string withoutEntities(std::string_view text) {
  constexpr size_t kLongestEntity = 10;
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t size = text[at] == '&' ? text.substr(at + 1, kLongestEntity).find(';') : std::string_view::npos;
    const std::optional<char32_t> character =
        size == std::string_view::npos ? std::nullopt : characterNamed(text.substr(at + 1, size));
    if (character) {
      appendUtf8(plain, *character);
      at += size + 1;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

} // namespace flamelet
