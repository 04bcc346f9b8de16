#pragma once

#include "base/fields.h"
#include "read/common/reader.h"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>

// The type of a row of the format table, which is in read/formats.cpp.
namespace flamelet {

using ReaderFactory = std::unique_ptr<Reader> (*)(const ReadContext& context);

// Detection tries the rules of one pass after another, so that strong evidence wins over weak. Within a pass it tries
// them in the table's order.
enum class Pass : uint8_t {
  Magic,       // a signature that only this format has
  Binary,      // the structure of a binary file
  CertainText, // text that is this format even if it starts like JSON
  Markup,      // HTML or XML; tried unless the file starts as JSON
  Text,
  Fallback,   // tried only if no line starts as JSON either
  LastResort, // any other text, which may be folded stacks
};

// Recognises a format by the head of a file, which must pass all the tests that are set.
struct HeadRule {
  Pass pass = Pass::Magic;
  std::string_view prefix;
  std::string_view lineStart; // some line starts with this, after any indentation
  std::string_view text;      // this is somewhere in it
  bool (*matches)(std::string_view head) = nullptr;
  ReaderFactory makeReader = nullptr; // for an encoding that the format's usual reader does not read
};

// Recognises a format by the keys of one JSON object. Keys are separated by spaces, and each ends in the type of its
// value: `{`, `[`, or `=` for a scalar.
struct JsonRule {
  std::string_view allOf;
  std::string_view anyOf;
  std::string_view listKey; // if set, the object must be under this wrapper key
  // The keys are those of a whole document and not of one record, so they decide before the object ends.
  bool isWholeDocument = false;
};

// `Names` are for the frames of a profile in another file.
enum class Holds : uint8_t { Profile, Traces, Either, Names };
JSON_CHOICES(Holds, "profile", "traces", "either", "names")

// One way to make a file of a format.
struct Recipe {
  std::string_view language; // what is recorded; the page lists recipes under it
  std::string_view text;
  bool isCommand = true; // and not a sentence

  JSON_FIELDS(Recipe, language, text, isCommand)
};

// A readable format has a name. One that is only recognised has advice instead, and is refused with it.
struct Format {
  std::string_view name;  // as `info` prints it
  std::string_view title; // for lists and messages
  Holds holds = Holds::Profile;
  std::initializer_list<Recipe> howToRecord;
  std::initializer_list<HeadRule> head;
  std::initializer_list<JsonRule> json;
  ReaderFactory makeReader = nullptr;
  std::string_view advice;
};

} // namespace flamelet
