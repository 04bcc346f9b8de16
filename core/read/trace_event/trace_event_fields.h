#pragma once

#include "json/json_values.h"

#include <algorithm>
#include <optional>

namespace flamelet::trace_event {

// A time in microseconds. It is in two parts because a double rounds microseconds since 1970 to the nearest quarter.
struct Timestamp {
  double whole = 0;
  double fraction = 0;

  double microseconds() const { return whole + fraction; }
  double nanosecondsAfter(double wholeOrigin) const;
};

// The scalar fields of one event. The views last as long as its batch.
struct Event {
  char phase = 0; // 0 if it has none, and `?` if it is not one letter
  std::string_view name;
  std::string_view category;
  std::string_view pid;
  std::string_view tid;
  std::string_view id;
  std::string_view frame;
  std::optional<Timestamp> time;
  std::optional<double> length;
  std::optional<double> threadLength;
  std::optional<double> weight = 1; // none if it is malformed
  bool hasArguments = false;
  std::string_view badField; // the key of a number that is malformed

  bool isIn(std::string_view phases) const {
    return std::ranges::any_of(phases, [&](char one) { return one == phase; });
  }
};

// A field of the wrong type counts as missing, so that one odd event does not lose the file.
Event eventIn(json::object object);

// Visits one member of `args`, in a second pass: what it means depends on other keys, which may come after it.
void withArgument(json::object& event, std::string_view name, FunctionRef<json::value> visit);

} // namespace flamelet::trace_event
