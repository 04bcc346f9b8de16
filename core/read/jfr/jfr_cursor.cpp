#include "read/jfr/jfr_cursor.h"

#include "base/text.h"
#include "base/utf8.h"

namespace flamelet::jfr {
namespace {

enum class Encoding : uint8_t { Null, Empty, Pooled, Utf8, Utf16, Latin1 };

} // namespace

void Cursor::overrun() { throw DamagedChunk("a value runs past the end of its event"); }

std::optional<uint64_t> Cursor::string(std::string* text) {
  const auto encoding = static_cast<Encoding>(byte());
  if (encoding > Encoding::Latin1) throw DamagedChunk("a string has an unknown encoding");
  if (encoding == Encoding::Pooled) return number();
  if (encoding == Encoding::Utf8) {
    const std::string_view bytes = take(number());
    if (text != nullptr) *text += bytes;
  } else if (encoding == Encoding::Utf16 && text == nullptr) {
    skipNumbers(number());
  } else if (encoding > Encoding::Utf8) {
    const uint64_t size = number();
    if (size > bytes_.size() - at_) overrun();
    std::u16string units(static_cast<size_t>(size), 0);
    for (char16_t& unit : units) unit = static_cast<char16_t>(encoding == Encoding::Latin1 ? byte() : number());
    if (text != nullptr) *text += utf8Of(units);
  }
  return std::nullopt;
}

} // namespace flamelet::jfr
