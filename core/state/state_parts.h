#pragma once

#include "query/query.h"
#include "json/json_tree.h"
#include "json/json_writer.h"

// The values within a view state that are objects, with their validation and their JSON form.
namespace flamelet {

// The format version. Reading a newer one fails.
struct StateVersion {
  static constexpr std::string_view kTypeName = "1";

  bool operator==(const StateVersion&) const = default;
};

// A part of the x axis, which runs from 0 to 1.
struct Window {
  double from = 0;
  double to = 1;
};

// A frame, or else a window.
struct Zoom {
  std::optional<Path> frame;
  double from = 0;
  double to = 1;

  JSON_STATE_PART(Zoom, frame, from, to)
  bool operator==(const Zoom&) const = default;
};

// One frame, or all calls of a function.
struct Selection {
  std::optional<Path> frame;
  std::optional<std::string> function;

  JSON_STATE_PART(Selection, frame, function)
  bool operator==(const Selection&) const = default;

  // The name of the selected function or frame; empty if nothing is selected.
  std::string name() const { return frame && !frame->empty() ? frame->back() : function.value_or(""); }
};

struct Sort {
  std::string column; // empty for the table's default order
  bool descending = true;

  JSON_STATE_PART(Sort, column, descending)
  bool operator==(const Sort&) const = default;
};

Result<void> readJson(const JsonTree& json, StateVersion& version);
Result<void> readJson(const JsonTree& json, TimeRange& range);
Result<void> readJson(const JsonTree& json, Transform& transform);
Result<void> readJson(const JsonTree& json, Zoom& zoom);

void writeJson(JsonWriter& json, StateVersion version);
void writeJson(JsonWriter& json, const TimeRange& range);
void writeJson(JsonWriter& json, const Transform& transform);
void writeJson(JsonWriter& json, const Side& side);
void writeJson(JsonWriter& json, const Comparison& comparison);
void writeJson(JsonWriter& json, const Zoom& zoom);
void writeJson(JsonWriter& json, const Selection& selection);
void writeJson(JsonWriter& json, const Sort& sort);

} // namespace flamelet
