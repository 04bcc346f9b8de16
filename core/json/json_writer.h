#pragma once

#include "base/fields.h"
#include "base/spill.h"

#include <concepts>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

namespace flamelet {

// Writes one JSON value. Objects and arrays take a function that writes their contents, so they always close.
class JsonWriter {
public:
  void value(std::string_view text);
  void value(const char* text) { value(std::string_view(text)); }
  void value(double number);
  void value(std::nullopt_t /*null*/) { token("null"); }
  void value(std::same_as<bool> auto flag) { token(flag ? "true" : "false"); }
  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  void value(Whole number) {
    token(std::to_string(number));
  }
  template <class Value> void value(const std::optional<Value>& maybe) { maybe ? value(*maybe) : value(std::nullopt); }

  // Any other type is written by its `writeJson` overload.
  template <class Value>
    requires requires(JsonWriter& json, const Value& other) { writeJson(json, other); }
  void value(const Value& other) {
    writeJson(*this, other);
  }

  template <std::ranges::range List>
    requires(!std::convertible_to<List, std::string_view>)
  void value(const List& list) {
    array(list, [this](const auto& element) { this->value(element); });
  }

  JsonWriter& key(std::string_view name);
  void field(std::string_view name, const auto& content) { key(name).value(content); }

  void object(const std::invocable auto& writeFields) {
    open('{');
    writeFields();
    close('}');
  }

  void list(const std::invocable auto& writeElements) {
    open('[');
    writeElements();
    close(']');
  }

  void array(std::ranges::range auto&& elements, const auto& writeElement) {
    list([&] {
      for (const auto& element : elements) writeElement(element);
    });
  }

  void objects(std::ranges::range auto&& list, const auto& writeFields) {
    array(list, [&](const auto& element) { object([&] { writeFields(element); }); });
  }

  void spillIfLong(const Spill& spill) { flamelet::spillIfLong(text_, spill); }
  std::string take() && { return std::move(text_); }

private:
  void token(std::string_view text);
  void open(char bracket);
  void close(char bracket);

  std::string text_;
  bool needsComma_ = false;
};

template <HasChoices Enum> void writeJson(JsonWriter& json, Enum choice) { json.value(wordFor(choice)); }

template <class Value> void writeJson(JsonWriter& json, const Dictionary<Value>& dictionary) {
  json.object([&] {
    for (const auto& [key, value] : dictionary.entries) json.field(key, value);
  });
}

template <HasFields Struct>
  requires(!Struct::kIsStatePart)
void writeJson(JsonWriter& json, const Struct& value) {
  json.object([&] {
    visitMembers(value, [&]<class Member>(std::string_view key, const Member& member) {
      if constexpr (!kIsOmittable<Member>) {
        json.field(key, member);
      } else if (member) {
        json.field(key, *member);
      }
    });
  });
}

template <class Value> std::string toJson(const Value& value) {
  JsonWriter json;
  json.value(value);
  return std::move(json).take();
}

std::string jsonObject(const std::invocable<JsonWriter&> auto& writeFields) {
  JsonWriter json;
  json.object([&] { writeFields(json); });
  return std::move(json).take();
}

} // namespace flamelet
