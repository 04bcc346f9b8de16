#pragma once

#include "base/fields.h"
#include "base/result.h"

#include <algorithm>
#include <concepts>
#include <limits>

namespace flamelet {

// A small JSON value, such as a view state, parsed whole so that reading it needs no exceptions.
struct JsonTree {
  enum class Type : uint8_t { Object, Array, String, Number, Boolean };

  Type type = Type::Object;
  std::string key;                // for an array's item, the array's key
  std::string text;               // a scalar's
  std::vector<JsonTree> children; // without those that are null
};

// Empty unless the text is a JSON object or array.
std::optional<JsonTree> parseJson(std::string_view text);

// Each `readJson` fails with a message that names the key. Keys that are missing or unknown are no error.
Result<void> expectType(const JsonTree& json, JsonTree::Type type);
Result<void> readJson(const JsonTree& json, std::string& text);
Result<void> readJson(const JsonTree& json, bool& flag);
Result<void> readJson(const JsonTree& json, double& number);
Result<size_t> choiceIn(const JsonTree& json, std::span<const std::string_view> names);

template <std::integral Whole> Result<void> readJson(const JsonTree& json, Whole& whole) {
  using Limits = std::numeric_limits<std::conditional_t<std::is_signed_v<Whole>, int32_t, uint32_t>>;
  double number = 0;
  return readJson(json, number).transform([&] {
    whole = static_cast<Whole>(std::clamp<double>(number, Limits::min(), Limits::max()));
  });
}

template <HasChoices Enum> Result<void> readJson(const JsonTree& json, Enum& choice) {
  return choiceIn(json, choicesOf(choice).names).transform([&](size_t index) { choice = static_cast<Enum>(index); });
}

template <class Value> Result<void> readJson(const JsonTree& json, std::optional<Value>& maybe) {
  return readJson(json, maybe.emplace());
}

template <class Value> Result<void> readJson(const JsonTree& json, std::vector<Value>& list) {
  Result<void> read = expectType(json, JsonTree::Type::Array);
  list.clear();
  for (const JsonTree& item : json.children) {
    if (read) read = readJson(item, list.emplace_back());
  }
  return read;
}

Result<void> readMembers(const JsonTree& json, HasFields auto& value) {
  Result<void> read = expectType(json, JsonTree::Type::Object);
  for (const JsonTree& child : json.children) {
    visitMembers(value, [&](std::string_view key, auto& member) {
      if (read && key == child.key) read = readJson(child, member);
    });
  }
  return read;
}

// A struct with rules of its own overloads this, and calls `readMembers`.
template <HasFields Struct> Result<void> readJson(const JsonTree& json, Struct& value) {
  return readMembers(json, value);
}

} // namespace flamelet
