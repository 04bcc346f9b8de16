#pragma once

#include "model/traces_builder.h"
#include "read/common/span_times.h"

namespace flamelet {

// Parses a span kind from a name in any case (`server`, `SpanKind.SERVER`), or from OTLP's number.
SpanKind spanKindOf(std::string_view text);

struct ExceptionText {
  std::string_view type;
  std::string_view message;
  std::string_view stack;

  bool empty() const { return type.empty() && message.empty() && stack.empty(); }
};

// Collects spans from any trace format, and converts their details to OpenTelemetry's conventions.
class SpanSink {
public:
  explicit SpanSink(Warnings* warnings) : warnings_(warnings), builder_(warnings) {}

  Warnings& warnings() { return *warnings_; }
  TracesBuilder& builder() { return builder_; }

  // These count a time that cannot be parsed in a warning.
  std::optional<int64_t> durationOf(std::string_view text, TimeUnit unit);
  int64_t timeOf(std::string_view text, TimeUnit unit) { return durationOf(text, unit).value_or(kNoTime); }
  int64_t isoTimeOf(std::string_view text);
  void warnOfUnreadableTime(std::string_view text);

  // These add details to the next span. Add an event's or a link's attributes before the event or link itself.
  void addAttribute(std::string_view key, std::string_view text, DetailKind kind = DetailKind::Attribute);
  void addStatusMessage(std::string_view message);
  void addEvent(std::string_view name, int64_t timeNs);
  void addException(const ExceptionText& exception, int64_t timeNs);
  void addLink(std::string_view traceId, std::string_view spanId);

  // `closeResource` interns the attributes added since its last call as a resource. Their order matters.
  void addResourceAttribute(std::string_view key, std::string_view text);
  ResourceId closeResource();

  void addSpan(const SpanFields& span, ResourceId resource, std::string_view scope = "");

private:
  Warnings* warnings_;
  TracesBuilder builder_;
  StringPool resourceWords_;
  std::vector<StringId> openResource_; // alternating keys and values
  StringPool resourceLists_;
  Column<StringId, ResourceId> resourceOfList_{1};
};

} // namespace flamelet
