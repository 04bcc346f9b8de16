#include "read/otlp/otlp_values.h"

#include "base/text.h"

namespace flamelet::otlp {
namespace {

bool isList(std::string_view member) { return simd::is(member, "arrayValue") || simd::is(member, "array_value"); }
bool isMap(std::string_view member) { return simd::is(member, "kvlistValue") || simd::is(member, "kvlist_value"); }

// NOLINTBEGIN(misc-no-recursion)
std::string collectionText(json::value collection, bool hasKeys, int depth);

std::string nestedText(json::object any, int depth) {
  if (depth > kDeepestShown) return std::string(trim(any.raw_json().value()));
  std::string text = "null";
  for (auto member : any) {
    const std::string_view type = member.escaped_key();
    const json::value value = member.value();
    if (isList(type) || isMap(type)) {
      text = collectionText(value, isMap(type), depth + 1);
    } else if (json::value(value).is_scalar()) {
      text = type.starts_with("string") ? concat('"', scalarText(value), '"') : std::string(scalarText(value));
    }
  }
  return text;
}

std::string entryText(json::object entry, int depth) {
  std::string_view key;
  std::string text = "null";
  for (auto member : entry) {
    const std::string_view name = member.escaped_key();
    if (name == "key") key = scalarText(member.value());
    if (name == "value" && !member.value().is_null()) text = nestedText(member.value().get_object(), depth);
  }
  return concat('"', key, "\": ", text);
}

std::string collectionText(json::value collection, bool hasKeys, int depth) {
  std::string text;
  if (!isOfType(collection, json::json_type::object)) return std::string(shownText(collection, text));
  eachField(collection, [&](std::string_view key, json::value values) {
    if (key != "values") return;
    eachItem(values, [&](json::value element) {
      if (!text.empty()) text += ", ";
      text += hasKeys ? entryText(element.get_object(), depth) : nestedText(element.get_object(), depth);
    });
  });
  return hasKeys ? concat('{', text, '}') : concat('[', text, ']');
}
// NOLINTEND(misc-no-recursion)

} // namespace

std::string_view anyValueText(json::object any, std::string& scratch) {
  std::string_view text;
  eachMember(any, [&](std::string_view type, json::value value) {
    if (isList(type) || isMap(type)) {
      scratch = collectionText(value, isMap(type), 1);
      text = scratch;
    } else if (type.size() > 4 && simd::is(type.substr(type.size() - 4), "alue")) {
      // A kind that a later version of OTLP has added may hold anything.
      text = shownText(value, scratch);
    }
  });
  return text;
}

} // namespace flamelet::otlp
