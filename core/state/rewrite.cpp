#include "state/rewrite.h"

#include "read/json_values.h"
#include "write/json_writer.h"

namespace flamelet {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): no key of a view state lies deeper than this goes.
void copyValue(json::value value, std::string_view key, int depth, const StringRewriter& rewrite, JsonWriter& out) {
  constexpr int kDeepest = 5;
  const json::json_type type = value.type();
  if (depth > kDeepest) {
    out.value(std::nullopt);
  } else if (type == json::json_type::object) {
    out.object([&] {
      eachField(value, [&](std::string_view member, json::value inner) {
        copyValue(inner, member, depth + 1, rewrite, out.key(member));
      });
    });
  } else if (type == json::json_type::array) {
    out.list([&] { eachItem(value, [&](json::value inner) { copyValue(inner, key, depth + 1, rewrite, out); }); });
  } else if (type == json::json_type::string) {
    out.value(rewrite(key, scalarText(value)));
  } else {
    out.token(scalarText(value));
  }
}

} // namespace

std::string withStringsRewritten(std::string_view json, const StringRewriter& rewrite) try {
  json::parser parser;
  const simdjson::padded_string padded(json);
  json::document document = parser.iterate(padded);
  JsonWriter out;
  copyValue(document.get_value(), "", 0, rewrite, out);
  return std::move(out).take();
} catch (const simdjson::simdjson_error&) {
  return "{}";
}

} // namespace flamelet
