#include "dialect_support.h"

namespace flamelet::dialects::datadog {
namespace {

std::string span(std::string_view trace, std::string_view id, std::string_view parent, std::string_view more = "") {
  return concat(R"({"trace_id":)", trace, R"(,"span_id":)", id, R"(,"parent_id":)", parent,
                R"(,"service":"api","resource":"GET /","start":)", kEpochNs + 1, R"(,"duration":45565)", more, '}');
}

std::string chunk(const std::vector<std::string>& spans) { return listOf({listOf(spans)}); }

TEST_CASE("Datadog: ids use all 64 bits, and are printed in decimal") {
  const std::string text = chunk({span("0", "18446744073709551615", "0"), span("0", "10", "18446744073709551615"),
                                  span("0", "1000000000000000", "10", R"(,"metrics":null)")});
  CHECK(load(text).format == "datadog");
  CHECK(spansOf(text) == "ffffffffffffffff<0 api: GET / 1+45565\na<ffffffffffffffff api: GET / 1+45565\n"
                         "38d7ea4c68000<a api: GET / 1+45565\n");
  CHECK(traceJsonOf(text).contains(R"({"id":"10","parent":"18446744073709551615",)"));
  CHECK(traceJsonOf(text).contains(R"({"id":"1000000000000000","parent":"10",)"));
  CHECK(spansOf(span("1.0", "17.0", "0.0")) == "11<0 api: GET / 1+45565\n");
}

TEST_CASE("Datadog: a trace is its trace_id, whatever the chunks and whichever span has the upper half") {
  const std::string upper = R"(,"meta":{"_dd.p.tid":"00000000000000ab"})";
  const Traces traces =
      tracesIn(listOf({listOf({span("16", "1", "0"), span("17", "1", "0")}), listOf({span("16", "2", "1", upper)})}));
  REQUIRE(traces.traces.key.size() == 2);
  CHECK(traces.traces.key[TraceId{0}] == TraceKey{.high = 0xab, .low = 16});
  CHECK(traces.traces.key[TraceId{1}] == TraceKey{.high = 0, .low = 17});
  CHECK(spansOf(chunk({span("1", "1", "0", upper), span("1", "2", "1", R"(,"meta":{"_dd.p.tid":"cd"})")}))
            .ends_with("clashing-trace-ids 1"));
}

TEST_CASE("Datadog: Lambda's ids are hex, even those with no letter") {
  const std::string text = concat(
      R"({"traces":)", chunk({span(R"("00000000000000AB")", R"("0000000000000010")", R"("0000000000000000")")}), '}');
  CHECK(spansOf(text) == "10<0 api: GET / 1+45565\n");
}

TEST_CASE("Datadog: the operation, the kind and an error") {
  const std::string text =
      span("1", "1", "null",
           R"(,"name":"web.request","type":"web","error":1,"metrics":{"rows":1.5},"meta":{"span.kind":"server",)"
           R"("error.msg":"boom","error.type":"E","error.stack":"at main"})");
  CHECK(spansOf(text) == "1<0 api: GET / 1+45565 server error\n");
  CHECK(detailsOf(text) == "operation.name=web.request; span.type=web; rows=1.5; status boom; (exception.type=E); "
                           "(exception.message=boom); (exception.stacktrace=at main); event exception");
  CHECK(spansOf(R"([[{"trace_id":1,"span_id":1,"name":"job","resource":"","service":""}]])") ==
        "1<0 (no service): job\n");
}

TEST_CASE("Datadog: links and events, as members or as text in meta") {
  const auto detailsWith = [](std::string_view more) { return detailsOf(span("1", "1", "0", more)); };
  CHECK(detailsWith(R"(,"span_links":[{"trace_id":16,"trace_id_high":1,"span_id":17,"attributes":{"a":"b"}}],)"
                    R"("meta":{"_dd.span_links":"[{\"trace_id\":\"10\",\"span_id\":\"11\"}]"})") ==
        "(a=b); link 00000000000000010000000000000010/0000000000000011");
  CHECK(detailsWith(R"(,"meta":{"_dd.span_links":"[{\"trace_id\":\"ab\",\"span_id\":\"11\"}]"})") == "link ab/11");
  CHECK(detailsWith(R"(,"meta":{"_dd.span_links":"[{\"trace_id\":"})") == R"(_dd.span_links=[{"trace_id":)");
  CHECK(detailsWith(concat(R"(,"span_events":[{"name":"retry","time_unix_nano":)", kEpochNs + 3,
                           R"(,"attributes":{"n":{"type":2,"int_value":7,"double_value":0}}}])")) ==
        "(n=7); event retry@3");
  CHECK(detailsWith(R"(,"meta":{"events":"[{\"name\":\"retry\",\"attributes\":{\"n\":7}}]"})") == "(n=7); event retry");
}

TEST_CASE("Datadog: DataKit's records are in microseconds, and SigNoz's are refused by name") {
  const auto flat = [](std::string_view more) {
    return concat(R"({"trace_id":"99","span_id":"11","parent_id":"10","service":"api","resource":"get","start":)",
                  kEpochUs, R"(,"duration":5,"status":"error")", more, '}');
  };
  CHECK(load(flat(R"(,"operation":"http")")).format == "datakit");
  CHECK(spansOf(flat(R"(,"operation":"http")")) == "b<a api: get 0+5000 error\n");
  CHECK(spansOf(flat("")) == "b<a api: get 0+5000 error\nmicrosecond-times 1");
  CHECK(spansOf(R"({"trace_id":1,"span_id":1,"start":1700000000.5,"duration":0.25})").ends_with("doubtful-times 1"));
  CHECK(load(R"({"trace_id":"a","span_id":"b","resource":"","duration_nano":5})").format == "signoz");
}

TEST_CASE("Datadog: chunks and cuts") {
  std::vector<std::string> spans;
  for (int id = 1; id <= 1200; ++id) spans.push_back(span("1", concat(id), "0"));
  checkAnyChunkSize(chunk(spans), spans.size());
  checkEveryCut(concat(R"({"traces":)", chunk({spans[0], spans[1]}), '}'));
}

} // namespace
} // namespace flamelet::dialects::datadog
