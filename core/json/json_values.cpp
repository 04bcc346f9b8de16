#include "json/json_values.h"

#include "base/simd.h"
#include "base/text.h"
#include "json/json_splitter.h"

namespace flamelet {
namespace {

void appendOnOneLine(std::string_view source, std::string& line) {
  bool isInString = false;
  bool isEscaped = false;
  for (const char byte : source) {
    if (!isInString && isSpace(byte)) continue;
    line += byte;
    if (!isInString && (byte == ',' || byte == ':')) line += ' ';
    if (byte == '"' && !isEscaped) isInString = !isInString;
    isEscaped = byte == '\\' && !isEscaped;
  }
}

// A scalar's text, unless it has an escape. Most have none, and so need no copy.
[[gnu::always_inline]] inline std::optional<std::string_view> plainTextOf(std::string_view token) {
  if (token.front() != '"') return trimEnd(token);
  token.remove_prefix(1);
  const size_t end = simd::find<'"', '\\'>(token);
  if (end == token.size() || token[end] != '"') return std::nullopt;
  token.remove_suffix(token.size() - end);
  return token;
}

bool isWholeJson(std::string_view padded) try {
  JsonSplitter splitter(nullptr);
  splitter.consume(padded, true);
  return !splitter.cutShortAt();
} catch (const BadInput&) {
  return false;
}

} // namespace

std::string_view scalarText(json::value value) {
  switch (value.type()) {
  case json::json_type::object:
  case json::json_type::array: throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  default: break;
  }
  const std::optional<std::string_view> text = plainTextOf(value.raw_json_token());
  return text ? *text : value.get_string(true).value();
}

[[gnu::noinline]] std::string_view shownText(json::value value, std::string& scratch) {
  if (value.is_scalar()) return scalarText(value);
  scratch.clear();
  appendOnOneLine(value.raw_json(), scratch);
  return scratch;
}

[[gnu::noinline]] bool isOfType(json::value value, json::json_type type) { return value.type() == type; }

[[gnu::noinline]] void eachField(json::object object, FieldVisitor visit) {
  for (auto member : object) {
    std::string_view key = member.escaped_key();
    if (simd::find<'\\'>(key) < key.size()) key = member.unescaped_key(true);
    JsonField field{member.value()};
    if (field.type() == json::json_type::null) continue;
    const std::string_view token = field.raw_json_token();
    field.opening = token.front();
    if (const std::optional<std::string_view> text = field.isScalar() ? plainTextOf(token) : std::nullopt) {
      field.plainText = text->data();
      field.plainSize = text->size();
    }
    visit(key, field);
  }
}

[[gnu::noinline]] void eachField(json::value object, FieldVisitor visit) {
  eachField(object.get_object().value(), visit);
}

[[gnu::noinline]] void eachItem(json::value array, FunctionRef<json::value> visit) {
  for (auto element : array.get_array()) {
    json::value value = element.value();
    if (value.type() != json::json_type::null) visit(value);
  }
}

[[gnu::noinline]] void eachShownField(json::value object, TextVisitor visit) {
  std::string scratch;
  eachField(object, [&](std::string_view key, const JsonField& value) { visit(key, shownText(value, scratch)); });
}

bool eachEmbeddedObject(std::string_view text, JsonBatchParser& parser, FunctionRef<json::object> visit) {
  return eachEmbeddedValue(text, parser, [&](json::value element) { visit(element.get_object()); });
}

bool eachEmbeddedValue(std::string_view text, JsonBatchParser& parser, FunctionRef<json::value> visit) {
  std::string padded = trimStart(text).starts_with('[') ? std::string(text) : concat('[', text, ']');
  const size_t size = padded.size();
  padded.append(simd::kPadding, ' ');
  const std::string_view array = std::string_view(padded).substr(0, size);
  if (!isWholeJson(array)) return false;
  try {
    parser.eachValue(array, "value", visit);
  } catch (const BadJsonValue&) {
    return false;
  }
  return true;
}

} // namespace flamelet
