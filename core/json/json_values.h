#pragma once

#include "base/function_ref.h"
#include "json/json_batch.h"

#include <string>
#include <string_view>

// Helpers for iterating over parsed JSON. They are not inline, since each use of simdjson's iterators is a kilobyte of
// code. A view lasts as long as its batch, and a value of the wrong type throws simdjson_error.
namespace flamelet {

// A member's value, with the text of a scalar already found. A reader's hot loops take this by reference: copying
// simdjson's value through WebAssembly's stack for each call costs more than parsing it.
struct JsonField : json::value {
  char opening = 0;                // its first byte
  const char* plainText = nullptr; // null for an object, an array, or a string with an escape
  size_t plainSize = 0;

  bool isScalar() const { return opening != '{' && opening != '['; }
};

using FieldVisitor = FunctionRef<const std::string_view&, JsonField&>;
using TextVisitor = FunctionRef<std::string_view, std::string_view>;

// Returns a string's content, or any other scalar as written. Some tools quote numbers and enums, and others do not.
std::string_view scalarText(json::value value);
inline std::string_view scalarText(const JsonField& field) {
  return field.plainText != nullptr ? std::string_view(field.plainText, field.plainSize)
                                    : scalarText(json::value(field));
}

// Like `scalarText`, but formats an array or an object as one line of JSON, stored in `scratch`.
std::string_view shownText(json::value value, std::string& scratch);
inline std::string_view shownText(const JsonField& field, std::string& scratch) {
  return field.plainText != nullptr ? scalarText(field) : shownText(json::value(field), scratch);
}

bool isOfType(json::value value, json::json_type type);

// These skip null values, and unescape keys.
void eachField(json::object object, FieldVisitor visit);
void eachField(json::value object, FieldVisitor visit);
void eachItem(json::value array, FunctionRef<json::value> visit);

// Visits each member of an object with its `shownText`, which is valid only during the call.
void eachShownField(json::value object, TextVisitor visit);

// Visits the objects in a string that holds a JSON object or an array of them. Returns false, with no visit, if it is
// not JSON; also at the first value of the wrong type. `parser` must not be the one that the string came from.
bool eachEmbeddedObject(std::string_view text, JsonBatchParser& parser, FunctionRef<json::object> visit);
bool eachEmbeddedValue(std::string_view text, JsonBatchParser& parser, FunctionRef<json::value> visit);

} // namespace flamelet
