#pragma once

#include "base/function_ref.h"
#include "base/warnings.h"

#include <simdjson.h>

#include <string_view>

namespace flamelet {

namespace json = simdjson::ondemand;

// Parses the batches from a JsonSplitter with simdjson.
class JsonBatchParser {
public:
  explicit JsonBatchParser(Warnings* warnings) : warnings_(warnings) {}

  // Visits each element of the array. `noun` names an element in error messages, as in "span". Throws BadJsonValue.
  void eachObject(std::string_view array, std::string_view noun, FunctionRef<json::object> visit);
  void eachValue(std::string_view array, std::string_view noun, FunctionRef<json::value> visit);

private:
  Warnings* warnings_;
  json::parser parser_;
};

// Visits an object's members, leaving out those that are null. Keys come as written, without unescaping.
void eachMember(json::object object, const std::invocable<std::string_view, json::value> auto& visit) {
  for (auto member : object) {
    const std::string_view key = member.escaped_key();
    json::value value = member.value();
    if (value.type() != json::json_type::null) visit(key, value);
  }
}

// The name of the simdjson kernel that was built in.
std::string_view jsonKernel();

} // namespace flamelet
