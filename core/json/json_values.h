#pragma once

#include "base/function_ref.h"
#include "json/json_batch.h"

#include <string>
#include <string_view>

// Helpers for iterating over parsed JSON. They are not inline, since each use of simdjson's iterators is a kilobyte of
// code. A view lasts as long as its batch, and a value of the wrong type throws simdjson_error.
namespace flamelet {

using FieldVisitor = FunctionRef<std::string_view, json::value>;
using TextVisitor = FunctionRef<std::string_view, std::string_view>;

// Returns a string's content, or any other scalar as written. Some tools quote numbers and enums, and others do not.
std::string_view scalarText(json::value value);

// Like `scalarText`, but formats an array or an object as one line of JSON, stored in `scratch`.
std::string_view shownText(json::value value, std::string& scratch);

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
