#include "read/trace_event/trace_event_fields.h"

#include "base/numbers.h"
#include "read/common/json_profile_reader.h"

#include <cmath>

namespace flamelet::trace_event {
namespace {

std::optional<Timestamp> timestampIn(std::string_view text) {
  const std::optional<double> rounded = parseQuantity(text);
  if (!rounded) return std::nullopt;
  const double whole = std::trunc(*rounded);
  // Fast path: below this, a double is exact to well under a nanosecond.
  constexpr double kExactUpTo = 1e11;
  const size_t dot = std::abs(whole) < kExactUpTo ? std::string_view::npos : text.find('.');
  if (dot == std::string_view::npos || text.find_first_of("eE") != std::string_view::npos)
    return Timestamp{.whole = whole, .fraction = *rounded - whole};
  return Timestamp{.whole = parseDecimal(text.substr(0, dot)).value_or(whole),
                   .fraction = std::copysign(parseDecimal(concat('0', text.substr(dot))).value_or(0), whole)};
}

char phaseOf(std::string_view text) {
  if (text.empty()) return 0;
  return text.size() == 1 ? text.front() : '?';
}

} // namespace

double Timestamp::nanosecondsAfter(double wholeOrigin) const {
  return ((whole - wholeOrigin) * 1e3) + std::round(fraction * 1e3);
}

Event eventIn(json::object object) {
  Event event;
  eachField(object, [&](const std::string_view& key, const JsonField& value) {
    const std::string_view text = value.isScalar() ? scalarText(value) : "";
    const auto setNumber = [&](auto& field, const auto& parsed) {
      field = parsed;
      if (!parsed) event.badField = key;
    };
    if (simd::is(key, "ph")) event.phase = phaseOf(text);
    if (simd::is(key, "name")) event.name = text;
    if (simd::is(key, "cat")) event.category = text;
    if (simd::is(key, "pid")) event.pid = text;
    if (simd::is(key, "tid")) event.tid = text;
    if (simd::is(key, "id")) event.id = text;
    if (simd::is(key, "sf")) event.frame = text;
    if (simd::is(key, "ts")) setNumber(event.time, timestampIn(text));
    if (simd::is(key, "dur")) setNumber(event.length, parseQuantity(text));
    if (simd::is(key, "tdur")) event.threadLength = parseQuantity(text);
    if (simd::is(key, "weight")) event.weight = parseQuantity(text);
    if (simd::is(key, "args")) event.hasArguments = true;
  });
  return event;
}

void withArgument(json::object& event, std::string_view name, FunctionRef<json::value> visit) {
  event.reset().value();
  eachMember(event, [&](std::string_view key, json::value arguments) {
    if (!simd::is(key, "args") || !isOfType(arguments, json::json_type::object)) return;
    eachField(arguments, [&](const std::string_view& member, const JsonField& value) {
      if (member == name) visit(value);
    });
  });
}

} // namespace flamelet::trace_event
