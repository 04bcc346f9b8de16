#include "dialect_support.h"

namespace flamelet::dialects::sniffing {
namespace {

constexpr std::string_view kOtlp = R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"a","spanId":"1"}]}]}]})";
constexpr std::string_view kJaeger = R"({"data":[{"spans":[{"traceID":"a","spanID":"1","tags":[]}]}]})";
constexpr std::string_view kZipkin = R"([{"traceId":"a","id":"1","tags":{}}])";
constexpr std::string_view kDatadog = R"([[{"trace_id":1,"span_id":1,"resource":""}]])";
constexpr std::string_view kPython =
    R"({"context":{"span_id":"0x1"},"start_time":"2023-11-14T22:13:20Z","end_time":"2023-11-14T22:13:20Z",)"
    R"("resource":{"attributes":{"service.name":"py"}}})";

TEST_CASE("the dialect is told by a span's own keys, not by its attributes or its text") {
  CHECK(load(R"([{"tags":{"traceID":"a","spanID":"b","resourceSpans":"[]"},"name":"\"batches\":[","id":"1",)"
             R"("traceId":"a"}])")
            .format == "zipkin");
}

TEST_CASE("the keys that tell the dialect may lie beyond the head") {
  const std::string text =
      concat(R"([{"tags":{"prompt":")", std::string(200000, 'p'), R"("},"id":"1","traceId":"a"}])");
  checkAnyChunkSize(text, 1);
  CHECK(load(text, 1000).format == "zipkin");
}

TEST_CASE("of two dialects in a file the first is read, and the other is counted and named") {
  const std::array dialects = {kOtlp, kJaeger, kZipkin, kDatadog, kPython};
  for (const std::string_view first : dialects) {
    for (const std::string_view second : dialects) {
      if (first != second) CHECK(spansOf(concat(first, '\n', second)) == spansOf(first) + "skipped-values 1");
    }
  }
  CHECK(warningTextOf(concat(R"({"level":"info"})", kZipkin, kOtlp)) ==
        "The file was read as Zipkin JSON. Other values in it were skipped, such as OTLP.");
  CHECK(warningTextOf(concat(kOtlp, kPython)).ends_with("such as OpenTelemetry's Python console output."));
  CHECK(spansOf(concat(kOtlp, R"({"resource":{},"schemaUrl":""}{"resource":{},"scopeLogs":[]})")) ==
        spansOf(kOtlp) + "skipped-values 1");
  CHECK(spansOf(concat(kZipkin, "[7,null]")).ends_with("skipped-values 1"));
}

TEST_CASE("JSON of another kind is refused with what was found and what is read") {
  CHECK(refusalOf(R"({"data":null,"errors":[{"code":404}]})") ==
        Contains(R"((its first keys: "errors"). Flamelet reads folded stacks)"));
  CHECK(refusalOf("[]") == Contains("it has no keys"));
  CHECK(refusalOf(R"({"snapshot":{},"nodes":[]})") == Contains("heap snapshot"));
}

} // namespace
} // namespace flamelet::dialects::sniffing
