#pragma once

#include "base/simd.h"
#include "json/json_values.h"

#include <string>
#include <string_view>

namespace flamelet::otlp {

// The depth to which nested arrays and maps are unpacked. It bounds the recursion.
inline constexpr int kDeepestShown = 8;

// Formats an AnyValue, with arrays and maps like JSON. The result is valid until `scratch` or the batch changes.
std::string_view anyValueText(json::object any, std::string& scratch);

// Visits the key and the text of each element of a list of attributes.
void eachAttribute(json::value list, const std::invocable<std::string_view, std::string_view> auto& visit) {
  std::string scratch;
  for (auto attribute : list.get_array()) {
    std::string_view key;
    std::string_view text;
    eachMember(attribute.get_object(), [&](std::string_view member, json::value value) {
      if (simd::is(member, "key")) key = scalarText(value);
      if (simd::is(member, "value")) text = anyValueText(value.get_object(), scratch);
    });
    visit(key, text);
  }
}

} // namespace flamelet::otlp
