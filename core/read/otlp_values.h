#pragma once

#include "base/simd.h"
#include "read/json_values.h"

#include <string>
#include <string_view>

namespace flamelet::otlp {

// How deep arrays and maps are unpacked, which bounds the recursion.
inline constexpr int kDeepestShown = 8;

// An AnyValue as text; arrays and maps are shown much as JSON. The view lasts until `scratch` or the batch changes.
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
