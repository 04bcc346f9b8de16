#pragma once

#include "read/json_batch.h"

#include <string>
#include <string_view>

namespace flamelet::otlp {

// A string's content, or any other scalar as written: OTLP lets numbers and enums be either.
std::string_view scalarText(json::value value);

// An AnyValue as text; arrays and maps are shown much as JSON. The view lasts until `scratch` or the batch changes.
std::string_view anyValueText(json::object any, std::string& scratch);

// Visits the key and the text of each element of a list of attributes.
void eachAttribute(json::value list, const std::invocable<std::string_view, std::string_view> auto& visit) {
  std::string scratch;
  for (auto attribute : list.get_array()) {
    std::string_view key;
    std::string_view text;
    eachMember(attribute.get_object(), [&](std::string_view member, json::value value) {
      if (member == "key") key = value.get_string(true);
      if (member == "value") text = anyValueText(value.get_object(), scratch);
    });
    visit(key, text);
  }
}

} // namespace flamelet::otlp
