#pragma once

#include "commands/command.h"
#include "present/common/finding_reply.h"

namespace flamelet {

struct ServiceRow {
  std::string_view name;
  uint32_t spans = 0;
  double executionNs = 0;

  JSON_FIELDS(ServiceTime, name, spans, executionNs)
};

// Times count from the start of the trace.
struct SpanRow {
  std::string id;
  std::optional<std::string> parent;
  std::string_view service;
  std::string_view name;
  std::optional<int64_t> startNs;
  std::optional<int64_t> durationNs;
  double executionNs = 0;
  int64_t gapNs = 0;
  int64_t criticalNs = 0;
  bool error = false;
  bool skewed = false;

  JSON_FIELDS(Span, id, parent, service, name, startNs, durationNs, executionNs, gapNs, criticalNs, error, skewed)
};

// Its names point into the document.
struct TraceResult {
  std::string_view id;
  std::optional<int64_t> durationNs;
  int64_t idleNs = 0;
  std::vector<ServiceRow> services;
  std::vector<SpanRow> spans;
  std::vector<FindingReply> findings;

  JSON_FIELDS(Trace, id, durationNs, idleNs, services, spans, findings)
};

Result<TraceResult> traceResult(const CommandInput& input);
Result<std::string> traceText(const CommandInput& input);

} // namespace flamelet
