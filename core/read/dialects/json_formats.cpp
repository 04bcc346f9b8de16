#include "read/dialects/json_formats.h"

#include "read/dialects/datadog_reader.h"
#include "read/dialects/go_stdout_reader.h"
#include "read/dialects/jaeger_reader.h"
#include "read/dialects/python_console_reader.h"
#include "read/dialects/zipkin_reader.h"
#include "read/otlp_reader.h"
#include "read/profiles/readers.h"

#include <algorithm>
#include <array>

namespace flamelet {
namespace {

// Each is a key and then the kind of its value: `{`, `[`, or `=` for a scalar.
// clang-format off
constexpr auto kTelltales = std::to_array<std::string_view>({
    "resourceSpans[", "resource_spans[", "batches[", "scopeSpans[", "scope_spans[", "instrumentationLibrarySpans[",
    "instrumentation_library_spans[",
    "traceID=", "spanID=",
    "traceId=", "id=", "binaryAnnotations[", "attributes{", "status{",
    "trace_id=", "span_id=", "resource=", "start=", "operation=", "span_type=", "source_type=",
    "duration_nano=", "has_error=", "spanId=", "durationNano=", "columns[", "events[",
    "context{", "start_time=", "SpanContext{",
    "traceEvents[", "ph=", "pid=", "nodes[", "samples[", "shared{", "profiles[", "$schema=",
    "ts=", "stackFrames{", "head{", "startTime=", "meta{", "threads[", "snapshot{",
});
// clang-format on
static_assert(kTelltales.size() <= 64);

consteval uint64_t keySet(std::initializer_list<std::string_view> keys) {
  uint64_t set = 0;
  for (const std::string_view key : keys) {
    const auto index = static_cast<size_t>(std::ranges::find(kTelltales, key) - kTelltales.begin());
    if (kTelltales.at(index) == key) set |= uint64_t{1} << index; // `at` fails the build on a key that is not listed
  }
  return set;
}

constexpr std::string_view kSigNozAdvice =
    "This is a SigNoz export, which is not read. Save the spans as OTLP, with a collector's file exporter.";

// The first that fits counts.
constexpr std::array kJsonFormats = {
    JsonFormat{.name = "otlp",
               .title = "OTLP",
               .anyOf = keySet({"resourceSpans[", "resource_spans[", "batches[", "scopeSpans[", "scope_spans[",
                                "instrumentationLibrarySpans[", "instrumentation_library_spans["}),
               .isWholeDocument = true,
               .makeReader = makeOtlpReader},
    JsonFormat{.name = "jaeger",
               .title = "Jaeger JSON",
               .allOf = keySet({"traceID=", "spanID="}),
               .listKey = "spans",
               .makeReader = makeJaegerReader},
    JsonFormat{.name = "jaeger-es",
               .title = "Jaeger's Elasticsearch JSON",
               .allOf = keySet({"traceID=", "spanID="}),
               .makeReader = makeJaegerReader},
    JsonFormat{.title = "Zipkin v1 JSON", .allOf = keySet({"id=", "binaryAnnotations["}), .advice = kZipkinV1Advice},
    JsonFormat{.title = "JavaScript console output",
               .allOf = keySet({"traceId=", "id=", "attributes{", "status{"}),
               .advice = kJavaScriptConsoleAdvice},
    JsonFormat{
        .name = "zipkin", .title = "Zipkin JSON", .allOf = keySet({"traceId=", "id="}), .makeReader = makeZipkinReader},
    JsonFormat{.title = "SigNoz JSON",
               .allOf = keySet({"span_id="}),
               .anyOf = keySet({"duration_nano=", "has_error="}),
               .advice = kSigNozAdvice},
    JsonFormat{.title = "SigNoz JSON", .allOf = keySet({"spanId=", "durationNano="}), .advice = kSigNozAdvice},
    JsonFormat{.title = "SigNoz JSON", .allOf = keySet({"columns[", "events["}), .advice = kSigNozAdvice},
    JsonFormat{.name = "datakit",
               .title = "DataKit JSON",
               .allOf = keySet({"trace_id=", "span_id=", "start="}),
               .anyOf = keySet({"operation=", "span_type=", "source_type="}),
               .makeReader = makeDataKitReader},
    JsonFormat{.name = "datadog",
               .title = "Datadog JSON",
               .allOf = keySet({"trace_id=", "span_id="}),
               .anyOf = keySet({"resource=", "start="}),
               .makeReader = makeDatadogReader},
    JsonFormat{.name = "otel-console",
               .title = "Python console output",
               .allOf = keySet({"context{", "start_time="}),
               .makeReader = makePythonConsoleReader},
    JsonFormat{.name = "otel-go-stdout",
               .title = "Go stdouttrace output",
               .allOf = keySet({"SpanContext{"}),
               .makeReader = makeGoStdoutReader},
    JsonFormat{.name = "trace-event",
               .title = "Chrome trace event JSON",
               .anyOf = keySet({"traceEvents[", "stackFrames{"}),
               .isWholeDocument = true,
               .makeReader = makeTraceEventReader},
    JsonFormat{.name = "trace-event",
               .title = "Chrome trace event JSON",
               .allOf = keySet({"ph="}),
               .anyOf = keySet({"pid=", "ts="}),
               .makeReader = makeTraceEventReader},
    JsonFormat{.title = "a heap snapshot",
               .allOf = keySet({"snapshot{", "nodes["}),
               .isWholeDocument = true,
               .advice = "This is a V8 heap snapshot, which has objects and no stacks. Record a .cpuprofile instead: "
                         "node --cpu-prof"},
    JsonFormat{.name = "cpuprofile",
               .title = "a .cpuprofile",
               .allOf = keySet({"nodes["}),
               .anyOf = keySet({"samples[", "startTime="}),
               .isWholeDocument = true,
               .makeReader = makeCpuProfileReader},
    JsonFormat{.name = "cpuprofile",
               .title = "a .cpuprofile",
               .allOf = keySet({"head{", "startTime="}),
               .isWholeDocument = true,
               .makeReader = makeCpuProfileReader},
    JsonFormat{.name = "speedscope",
               .title = "speedscope JSON",
               .allOf = keySet({"profiles["}),
               .anyOf = keySet({"shared{", "$schema="}),
               .isWholeDocument = true,
               .makeReader = makeSpeedscopeReader},
    JsonFormat{.title = "Firefox Profiler JSON",
               .allOf = keySet({"meta{", "threads["}),
               .isWholeDocument = true,
               .advice = "This is the Firefox Profiler's JSON, which is not read. On Linux, record with perf instead: "
                         "perf script > out.perf"},
};

} // namespace

void ObjectKeys::add(std::string_view key, char opening) {
  if (count_++ == 0) first_ = key;
  const char kind = opening == '{' || opening == '[' ? opening : '=';
  for (size_t index = 0; index < kTelltales.size(); ++index) {
    const std::string_view telltale = kTelltales[index];
    if (telltale.size() == key.size() + 1 && telltale.back() == kind && telltale.starts_with(key))
      telltales_ |= uint64_t{1} << index;
  }
}

const JsonFormat* jsonFormatOf(const ObjectKeys& keys, std::string_view listKey) {
  for (const JsonFormat& format : kJsonFormats) {
    const bool hasAll = (keys.telltales() & format.allOf) == format.allOf;
    const bool hasAny = format.anyOf == 0 || (keys.telltales() & format.anyOf) != 0;
    if (hasAll && hasAny && (format.listKey.empty() || format.listKey == listKey)) return &format;
  }
  return nullptr;
}

const JsonFormat& otlpJsonFormat() { return kJsonFormats.front(); }

std::optional<std::string_view> wrapperKeyOf(std::string_view key) {
  for (const std::string_view wrapper : {"data", "result", "trace", "traces", "spans", "hits", "_source", "profile"}) {
    if (key == wrapper) return wrapper;
  }
  return std::nullopt;
}

} // namespace flamelet
