#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

// A struct lists its JSON members once. Writing it, reading it and its TypeScript type are all derived from that list.

// Inside a struct: its TypeScript name, then its members in JSON order. A member named `next` has the key "new".
#define JSON_FIELDS(Name, ...) JSON_FIELDS_OF(Name, false, __VA_ARGS__)

// As JSON_FIELDS, for a part of the view state. These leave keys out, so each has its own writer in
// state/state_parts.cpp and its own type in web/core/state-parts.ts, whose keys the compiler checks against this list.
#define JSON_STATE_PART(Name, ...) JSON_FIELDS_OF(Name, true, __VA_ARGS__)

#define JSON_FIELDS_OF(Name, isStatePart, ...)                                                                         \
  static constexpr std::string_view kTypeName = #Name;                                                                 \
  static constexpr std::string_view kMemberList = #__VA_ARGS__;                                                        \
  static constexpr bool kIsStatePart = isStatePart;                                                                    \
  auto fields() { return std::tie(__VA_ARGS__); }                                                                      \
  auto fields() const { return std::tie(__VA_ARGS__); }

// After an enum: the JSON string of each enumerator, in order.
#define JSON_CHOICES(Enum, ...)                                                                                        \
  inline Choices choicesOf(Enum) {                                                                                     \
    static constexpr auto kNames = std::to_array<std::string_view>({__VA_ARGS__});                                     \
    return {.typeName = #Enum, .names = kNames};                                                                       \
  }

namespace flamelet {

// A member whose key is left out when it is empty. An empty std::optional is written as null.
template <class Value> struct Omittable : std::optional<Value> {
  Omittable() = default;
  Omittable(Value value) : std::optional<Value>(std::move(value)) {}
  Omittable(std::optional<Value> maybe) : std::optional<Value>(std::move(maybe)) {}
};

template <class Type> inline constexpr bool kIsOmittable = false;
template <class Value> inline constexpr bool kIsOmittable<Omittable<Value>> = true;

// A JSON object whose keys are data.
template <class Value> struct Dictionary {
  std::vector<std::pair<std::string, Value>> entries;
};

struct Choices {
  std::string_view typeName;
  std::span<const std::string_view> names;
};

template <class Type>
concept HasChoices = requires(Type choice) { choicesOf(choice); };

std::string_view wordFor(HasChoices auto choice) { return choicesOf(choice).names[static_cast<size_t>(choice)]; }

template <class Type>
concept HasFields = requires { Type::kMemberList; };

// Removes the first member from a list such as "base, next", and returns its JSON key.
constexpr std::string_view takeKey(std::string_view& list) {
  const std::string_view member = list.substr(0, list.find(','));
  list.remove_prefix(std::min(member.size() + 2, list.size()));
  return member == "next" ? "new" : member;
}

// Calls `visit(key, member)` for each member in the struct's list.
template <class Struct> void visitMembers(Struct& value, const auto& visit) {
  static constexpr auto kKeys = [] {
    std::array<std::string_view, std::tuple_size_v<decltype(std::declval<Struct>().fields())>> keys;
    std::string_view list = Struct::kMemberList;
    for (std::string_view& key : keys) key = takeKey(list);
    return keys;
  }();
  size_t index = 0;
  std::apply([&](auto&... members) { (visit(kKeys[index++], members), ...); }, value.fields());
}

} // namespace flamelet
