#include "json/json_tree.h"

#include "base/numbers.h"
#include "base/text.h"
#include "json/json_values.h"

namespace flamelet {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
JsonTree treeOf(json::value value, std::string_view key, int depth) {
  constexpr int kDeepest = 8;
  using enum JsonTree::Type;
  JsonTree tree{.key = std::string(key)};
  const json::json_type type = value.type();
  if (type == json::json_type::object) {
    if (depth == kDeepest) return tree;
    eachField(value, [&](std::string_view member, json::value inner) {
      tree.children.push_back(treeOf(inner, member, depth + 1));
    });
  } else if (type == json::json_type::array) {
    tree.type = Array;
    if (depth == kDeepest) return tree;
    eachItem(value, [&](json::value inner) { tree.children.push_back(treeOf(inner, key, depth + 1)); });
  } else {
    tree.type = type == json::json_type::boolean ? Boolean : Number;
    if (type == json::json_type::string) tree.type = String;
    tree.text = scalarText(value);
  }
  return tree;
}

} // namespace

std::optional<JsonTree> parseJson(std::string_view text) try {
  json::parser parser;
  const simdjson::padded_string padded(text);
  json::document document = parser.iterate(padded);
  return treeOf(document.get_value(), "", 0);
} catch (const simdjson::simdjson_error&) {
  return std::nullopt;
}

Result<void> expectType(const JsonTree& json, JsonTree::Type type) {
  if (json.type == type) return {};
  constexpr std::array kWanted = {"an object", "an array", "a string", "a number", "true or false"};
  return badRequest(
      concat(excerpt(json.key), " has the wrong type. Expected ", kWanted[static_cast<size_t>(type)], '.'));
}

Result<void> readJson(const JsonTree& json, std::string& text) {
  text = json.text;
  return expectType(json, JsonTree::Type::String);
}

Result<void> readJson(const JsonTree& json, bool& flag) {
  flag = json.text == "true";
  return expectType(json, JsonTree::Type::Boolean);
}

Result<void> readJson(const JsonTree& json, double& number) {
  number = parseDecimal(json.text).value_or(0);
  return expectType(json, JsonTree::Type::Number);
}

Result<size_t> choiceIn(const JsonTree& json, std::span<const std::string_view> names) {
  if (const Result<void> isText = expectType(json, JsonTree::Type::String); !isText)
    return std::unexpected(isText.error());
  if (const auto found = std::ranges::find(names, json.text); found != names.end()) return found - names.begin();
  std::string list;
  for (const std::string_view name : names) list += concat(list.empty() ? "" : ", ", name);
  return badRequest(concat(excerpt(json.key), " cannot be ", excerpt(json.text), ". It can be: ", list, '.'));
}

} // namespace flamelet
