#pragma once

#include "base/function_ref.h"
#include "read/json_batch.h"

#include <string>
#include <string_view>

// Ways through a batch. They are not inline, since each use of simdjson's iterators is a kilobyte of code.
// A view lasts as long as its batch, and a value of the wrong type throws simdjson_error.
namespace flamelet {

using FieldVisitor = FunctionRef<std::string_view, json::value>;
using TextVisitor = FunctionRef<std::string_view, std::string_view>;

// A string's content, or any other scalar as written: writers differ in which they use for numbers and enums.
std::string_view scalarText(json::value value);

// As `scalarText`, but an array or an object is its JSON on one line, in `scratch`.
std::string_view shownText(json::value value, std::string& scratch);

bool isOfType(json::value value, json::json_type type);

// Leave out what is null. Keys are unescaped.
void eachField(json::object object, FieldVisitor visit);
void eachField(json::value object, FieldVisitor visit);
void eachItem(json::value array, FunctionRef<json::value> visit);

// Each member of a map of attributes. The text lasts only for the call.
void eachShownField(json::value object, TextVisitor visit);

// Visits the objects in a string that holds a JSON object or a list of them. False if it is not JSON, before any
// visit, or at the first value of a wrong type. The parser must not be the one that the string came from.
bool eachEmbeddedObject(std::string_view text, JsonBatchParser& parser, FunctionRef<json::object> visit);

} // namespace flamelet
