#include "read/otlp/otlp_span.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/span_sink.h"
#include "read/common/span_times.h"
#include "read/otlp/otlp_values.h"

namespace flamelet::otlp {
namespace {

bool isTraceId(std::string_view key) { return simd::is(key, "traceId") || simd::is(key, "trace_id"); }
bool isSpanId(std::string_view key) { return simd::is(key, "spanId") || simd::is(key, "span_id"); }

class SpanReader {
public:
  SpanReader(TracesBuilder* builder, Warnings* warnings) : builder_(builder), warnings_(warnings) {}

  void read(json::object span) {
    eachMember(span, [&](std::string_view key, json::value value) { readMember(key, value); });
    builder_->addSpan(span_);
  }

private:
  void readMember(std::string_view key, json::value value) {
    if (isTraceId(key)) {
      span_.traceId = scalarText(value);
    } else if (isSpanId(key)) {
      span_.spanId = scalarText(value);
    } else if (simd::is(key, "parentSpanId") || simd::is(key, "parent_span_id")) {
      span_.parentId = scalarText(value);
    } else if (simd::is(key, "name")) {
      span_.name = scalarText(value);
    } else if (simd::is(key, "kind")) {
      span_.kind = spanKindOf(scalarText(value));
    } else if (simd::is(key, "startTimeUnixNano") || simd::is(key, "start_time_unix_nano")) {
      span_.startNs = timeOf(value);
    } else if (simd::is(key, "endTimeUnixNano") || simd::is(key, "end_time_unix_nano")) {
      span_.endNs = timeOf(value);
    } else if (simd::is(key, "attributes")) {
      readAttributes(value, DetailKind::Attribute);
    } else if (simd::is(key, "status")) {
      readStatus(value.get_object());
    } else if (simd::is(key, "events")) {
      for (auto event : value.get_array()) readEvent(event.get_object());
    } else if (simd::is(key, "links")) {
      for (auto link : value.get_array()) readLink(link.get_object());
    }
  }

  // Parses the digits as an integer: a double would round a present-day timestamp to 256 ns.
  int64_t timeOf(json::value value) {
    const std::string_view text = scalarText(value);
    if (const auto digits = parseUnsigned(text); digits && std::in_range<int64_t>(*digits))
      return static_cast<int64_t>(*digits);
    if (const std::optional<int64_t> time = parseNanoseconds(text, TimeUnit::Nanoseconds)) {
      warnings_->add("rounded-time", [&] {
        return concat("Times written as floating point may have lost digits, first ", excerpt(text), ".");
      });
      return *time;
    }
    warnings_->add("unreadable-time", [&] {
      return concat("Times that are not nanoseconds since 1970 were ignored, first ", excerpt(text), ".");
    });
    return kNoTime;
  }

  void readAttributes(json::value list, DetailKind kind) {
    eachAttribute(list, [&](std::string_view key, std::string_view text) { builder_->addSpanDetail(kind, key, text); });
  }

  void readStatus(json::object status) {
    std::string_view code = "0";
    std::string_view oldCode = "0";
    eachMember(status, [&](std::string_view key, json::value value) {
      if (simd::is(key, "code")) code = scalarText(value);
      if (simd::is(key, "deprecatedCode") || simd::is(key, "deprecated_code")) oldCode = scalarText(value);
      if (simd::is(key, "message")) builder_->addSpanDetail(DetailKind::StatusMessage, "", scalarText(value));
    });
    const bool isUnset = code == "0" || code.ends_with("UNSET");
    span_.isError = isUnset ? oldCode != "0" && !oldCode.ends_with("OK") : code == "2" || code.ends_with("ERROR");
  }

  void readEvent(json::object event) {
    std::string_view name;
    int64_t timeNs = kNoTime;
    eachMember(event, [&](std::string_view key, json::value value) {
      if (simd::is(key, "name")) name = scalarText(value);
      if (simd::is(key, "timeUnixNano") || simd::is(key, "time_unix_nano")) timeNs = timeOf(value);
      if (simd::is(key, "attributes")) readAttributes(value, DetailKind::EventAttribute);
    });
    builder_->addSpanDetail(DetailKind::Event, name, timeNs == kNoTime ? "" : std::to_string(timeNs));
  }

  void readLink(json::object link) {
    std::string_view traceId;
    std::string_view spanId;
    eachMember(link, [&](std::string_view key, json::value value) {
      if (isTraceId(key)) traceId = scalarText(value);
      if (isSpanId(key)) spanId = scalarText(value);
      if (simd::is(key, "attributes")) readAttributes(value, DetailKind::LinkAttribute);
    });
    builder_->addSpanDetail(DetailKind::Link, traceId, spanId);
  }

  TracesBuilder* builder_;
  Warnings* warnings_;
  SpanFields span_;
};

} // namespace

void readSpan(json::object span, TracesBuilder& builder, Warnings& warnings) {
  SpanReader(&builder, &warnings).read(span);
}

} // namespace flamelet::otlp
