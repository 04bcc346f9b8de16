#pragma once

#include "read/span_times.h"
#include "read/traces_builder.h"

namespace flamelet {

// The kind that a name ends with, in any case (`server`, `SpanKind.SERVER`), or that has this number in OTLP.
SpanKind spanKindOf(std::string_view text);

struct ExceptionText {
  std::string_view type;
  std::string_view message;
  std::string_view stack;

  bool empty() const { return type.empty() && message.empty() && stack.empty(); }
};

// Takes spans from any dialect, and words their details as OpenTelemetry does.
class SpanSink {
public:
  explicit SpanSink(Warnings* warnings) : warnings_(warnings), builder_(warnings) {}

  Warnings& warnings() { return *warnings_; }
  TracesBuilder& builder() { return builder_; }

  // What cannot be read is counted in a warning.
  std::optional<int64_t> durationOf(std::string_view text, TimeUnit unit);
  int64_t timeOf(std::string_view text, TimeUnit unit) { return durationOf(text, unit).value_or(kNoTime); }
  int64_t isoTimeOf(std::string_view text);
  void warnOfUnreadableTime(std::string_view text);

  // These belong to the next span. An event or a link comes after its own attributes.
  void addAttribute(std::string_view key, std::string_view text, DetailKind kind = DetailKind::Attribute);
  void addStatusMessage(std::string_view message);
  void addEvent(std::string_view name, int64_t timeNs);
  void addException(const ExceptionText& exception, int64_t timeNs);
  void addLink(std::string_view traceId, std::string_view spanId);

  // Gives the attributes since the last call their resource: an earlier one if it has the same in the same order.
  void addResourceAttribute(std::string_view key, std::string_view text);
  ResourceId closeResource();

  void addSpan(const SpanFields& span, ResourceId resource, std::string_view scope = "");

private:
  Warnings* warnings_;
  TracesBuilder builder_;
  StringPool resourceWords_;
  std::vector<StringId> openResource_; // keys and texts in turn
  StringPool resourceLists_;
  Column<StringId, ResourceId> resourceOfList_{1};
};

} // namespace flamelet
