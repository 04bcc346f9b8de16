#include "dialect_support.h"
#include "read/common/span_times.h"

namespace flamelet::dialects::console {
namespace {

constexpr std::string_view kPythonSpan = R"({
    "name": "get",
    "context": {"trace_id": "0x000000000000000000000000000000a1", "span_id": "0x0000000000000002"},
    "kind": "SpanKind.SERVER",
    "parent_id": "0x0000000000000001",
    "start_time": "2023-11-14T22:13:20.000001Z",
    "end_time": "2023-11-14T22:13:21.000000Z",
    "status": {"status_code": "ERROR", "description": "late"},
    "attributes": {"ids": [
        1,
        "a, \" b"
    ]},
    "events": [{"name": "retry", "timestamp": "2023-11-14T22:13:20.5Z", "attributes": {"n": 2}}],
    "links": [{"context": {"trace_id": "0xb2", "span_id": "0x07"}, "attributes": {}}],
    "resource": {"attributes": {"service.name": "api"}, "schema_url": ""}
}
)";

constexpr std::string_view kGoSpan =
    R"({"Name":"get","SpanContext":{"TraceID":"a1","SpanID":"0000000000000002"},"Parent":{"TraceID":"00",)"
    R"("SpanID":"0000000000000000"},"SpanKind":3,"StartTime":"2023-11-14T23:13:20.000000001+01:00",)"
    R"("EndTime":"2023-11-14T22:13:21Z","Attributes":[{"Key":"ids","Value":{"Type":"INT64SLICE","Value":[1,2]}}],)"
    R"("Events":[{"Name":"retry","Attributes":null,"Time":"2023-11-14T22:13:20.5Z"}],)"
    R"("Links":[{"SpanContext":{"TraceID":"b2","SpanID":"07"}}],"Status":{"Code":"Error","Description":"late"},)"
    R"("Resource":[{"Key":"service.name","Value":{"Type":"STRING","Value":"api"}}]})";

TEST_CASE("Python's console exporter") {
  CHECK(load(kPythonSpan).format == "otel-console");
  CHECK(spansOf(kPythonSpan) == "2<1 api: get 1000+999999000 server error\n");
  CHECK(detailsOf(kPythonSpan) == R"(status late; ids=[1, "a, \" b"]; (n=2); event retry@500000000; link b2/07)");
  CHECK(resourceOf(R"({"context":{"span_id":"0x1"},"start_time":"","resource":{"service.name":"old"}})") ==
        "service.name=old");
}

TEST_CASE("Python's log records have a span's ids, but are not spans") {
  const std::string log = R"({"body":"hello","trace_id":"0xa1","span_id":"0x2","resource":{"attributes":{}}})";
  const std::string unlike = R"({"attributes":{"lost":1},"context":{},"start_time":"2023-11-14T22:13:20Z"})";
  const std::string text = concat(log, unlike, kPythonSpan);
  CHECK(spansOf(text) == "2<1 api: get 1000+999999000 server error\nskipped-values 2");
  CHECK(detailsOf(text) == detailsOf(kPythonSpan));
}

TEST_CASE("Go's stdouttrace") {
  CHECK(load(kGoSpan).format == "otel-go-stdout");
  CHECK(spansOf(kGoSpan) == "2<0 api: get 1+999999999 client error\n");
  CHECK(detailsOf(kGoSpan) == "ids=[1, 2]; event retry@500000000; link b2/07; status late");
}

TEST_CASE("JavaScript's console exporter is refused with advice") {
  CHECK(refusalOf("{\n  resource: { attributes: {} },\n  traceId: 'a1',\n  id: '02',\n  duration: 12\n}\n") ==
        Contains("OTLPTraceExporter"));
  CHECK(refusalOf(R"({"traceId":"a1","id":"02","attributes":{},"status":{"code":2}})") == Contains("JavaScript"));
}

TEST_CASE("ISO times are exact, and impossible ones are not read") {
  CHECK(parseIsoTime("2024-02-29 00:00:00.123456789123-05:30") == 1'709'184'600'123'456'789);
  CHECK(parseIsoTime("1970-01-01T01:30:01+0130") == 1'000'000'000);
  for (const std::string_view text : {"2023-02-29T00:00:00Z", "2023-01-01T24:00:00Z", "9999-01-01T00:00:00Z",
                                      "1970-01-01T00:00:00+01:00", "2023-01-01T00:00:00 CET", "2023-01-01"})
    CHECK_FALSE(parseIsoTime(text));
}

TEST_CASE("console exporters: chunks and cuts") {
  for (const std::string_view span : {kPythonSpan, kGoSpan}) {
    const std::string text = joined(std::vector(300, std::string(span)), "");
    checkAnyChunkSize(text, 300);
    CHECK(tracesIn(text).resources.service.size() == 2); // with that of spans which have none
    CHECK(spansOf(concat(span, span.substr(0, 200))) == spansOf(span) + "truncated 1");
  }
}

} // namespace
} // namespace flamelet::dialects::console
