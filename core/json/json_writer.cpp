#include "json/json_writer.h"

#include "base/numbers.h"
#include "base/text.h"
#include "text/terminal.h"

#include <cmath>

namespace flamelet {

void JsonWriter::value(std::string_view text) {
  token("\"");
  const auto isPlain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  size_t at = std::ranges::find_if_not(text, isPlain) - text.begin();
  for (text_ += text.substr(0, at); at < text.size(); ++at) {
    // JSON itself allows some control characters, but this text is often printed on a terminal.
    if (const std::optional<Control> control = controlAt(text.substr(at))) {
      text_ += concat("\\u", toHex(control->codePoint, 4));
      at += control->size - 1;
    } else {
      if (text[at] == '"' || text[at] == '\\') text_ += '\\';
      text_ += text[at];
    }
  }
  text_ += '"';
}

void JsonWriter::value(double number) { token(std::isfinite(number) ? exactText(number) : "null"); }

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  needsComma_ = false;
  return *this;
}

void JsonWriter::token(std::string_view text) {
  if (needsComma_) text_ += ',';
  text_ += text;
  needsComma_ = true;
}

void JsonWriter::open(char bracket) {
  token({&bracket, 1});
  needsComma_ = false;
}

void JsonWriter::close(char bracket) {
  text_ += bracket;
  needsComma_ = true;
}

} // namespace flamelet
