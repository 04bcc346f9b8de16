#include "dialect_support.h"

namespace flamelet::dialects::jaeger {
namespace {

std::string reference(std::string_view type, std::string_view span, std::string_view trace = "a1") {
  return concat(R"({"refType":")", type, R"(","traceID":")", trace, R"(","spanID":")", span, R"("})");
}

std::string span(uint64_t id, std::string_view more = R"(,"processID":"p1")") {
  return concat(R"({"traceID":"a1","spanID":")", toHex(id), R"(","operationName":"get","startTime":)", kEpochUs + id,
                R"(,"duration":5)", more, '}');
}

std::string processes(std::string_view service) {
  return concat(R"("processes":{"p1":{"serviceName":")", service, R"(","tags":[{"key":"ip","value":"10.0.0.1"}]}})");
}

std::string trace(const std::vector<std::string>& spans, std::string_view service = "api") {
  return concat(R"({"traceID":"a1","spans":)", listOf(spans), ',', processes(service), R"(,"warnings":null})");
}

TEST_CASE("Jaeger: every wrapper gives the same spans, and so does none") {
  const std::string bare = trace({span(1)});
  for (const std::string& text :
       {bare, listOf({bare}), concat(R"({"total":0,"data":[)", bare, R"(],"errors":null})"),
        concat(R"({"data":)", bare, '}'), concat('{', processes("api"), R"(,"spans":[)", span(1), "]}")}) {
    CHECK(load(text).format == "jaeger");
    CHECK(spansOf(text) == "1<0 api: get 1000+5000\n");
    CHECK(resourceOf(text) == "ip=10.0.0.1; service.name=api");
  }
}

TEST_CASE("Jaeger: a process id means nothing outside its trace, and equal processes are one resource") {
  const std::string text = joined({trace({span(1)}), concat(R"({"data":[)", trace({span(2)}, "db"), "]}"),
                                   concat(R"({"spans":[)", span(3), "]}"), trace({span(4)})},
                                  "\n");
  CHECK(spansOf(text) == "1<0 api: get 1000+5000\n2<0 db: get 2000+5000\n3<0 (no service): get 3000+5000\n"
                         "4<0 api: get 4000+5000\nunknown-process 1");
  const Traces traces = tracesIn(text);
  CHECK(traces.spans.resource[SpanId{0}] == traces.spans.resource[SpanId{3}]);
}

TEST_CASE("Jaeger: the parent is the first CHILD_OF in the trace, else a FOLLOWS_FROM, and the rest are links") {
  const auto with = [](const std::vector<std::string>& references) {
    return trace({span(1, concat(R"(,"processID":"p1","references":)", listOf(references)))});
  };
  const std::string three =
      with({reference("CHILD_OF", "7", "b2"), reference("FOLLOWS_FROM", "8"), reference("CHILD_OF", "9", "00a1")});
  CHECK(spansOf(three).starts_with("1<9 "));
  CHECK(detailsOf(three) == "(refType=CHILD_OF); link b2/7; (refType=FOLLOWS_FROM); link a1/8");
  CHECK(spansOf(with({reference("FOLLOWS_FROM", "8")})).starts_with("1<8 "));
  CHECK(spansOf(with({reference("CHILD_OF", "8", "b2")})).starts_with("1<0 "));
}

TEST_CASE("Jaeger: the copies of spans that the UI puts in references are not spans") {
  const std::string nested = concat(R"(,"process":{"serviceName":"ui"},"references":[{"refType":"CHILD_OF","span":)",
                                    span(1), R"(,"spanID":"1","traceID":"a1"}])");
  CHECK(spansOf(trace({span(1), span(2, nested)})) == "1<0 api: get 1000+5000\n2<1 ui: get 2000+5000\n");
}

TEST_CASE("Jaeger: tags give the kind and the status, and logs are events") {
  const std::string text = trace({span(
      1, concat(R"(,"processID":"p1","tags":[{"value":true,"key":"error"},{"key":"span.kind","value":"client"},)",
                R"({"key":"otel.status_description","value":"late"},{"key":"n","value":9007199254740993}],"logs":[)",
                R"({"fields":[{"key":"try","value":2},{"key":"event","value":"retry"}],"timestamp":)", kEpochUs + 2,
                R"(},{"fields":[{"key":"event","value":"error"},{"key":"error.kind","value":"Timeout"},)",
                R"({"key":"message","value":"no answer"}]}])"))});
  CHECK(spansOf(text) == "1<0 api: get 1000+5000 client error\n");
  CHECK(detailsOf(text) == "error=true; status late; n=9007199254740993; (try=2); event retry@2000; "
                           "(exception.type=Timeout); (exception.message=no answer); event exception");
  CHECK_FALSE(spansOf(trace({span(1, R"(,"tags":[{"key":"error","value":"false"}])")})).contains("error"));
}

TEST_CASE("Jaeger: Elasticsearch's bulk lines and search hits are read with no warning") {
  const std::string stored =
      span(1, R"(,"tag":{"error":true,"http@method":"GET"},"process":{"tag":{"host@name":"a"},"serviceName":"es"})");
  for (const std::string& text :
       {concat("{\"index\":{}}\n", stored, '\n'),
        concat(R"({"took":3,"hits":{"total":{"value":1},"hits":[{"_id":"x","_source":)", stored, "}]}}")}) {
    CHECK(load(text).format == "jaeger-es");
    CHECK(spansOf(text) == "1<0 es: get 1000+5000 error\n");
    CHECK(detailsOf(text) == "error=true; http.method=GET");
    CHECK(resourceOf(text) == "host.name=a; service.name=es");
  }
}

TEST_CASE("Jaeger: chunks and cuts") {
  std::vector<std::string> spans;
  for (uint64_t id = 1; id <= 1500; ++id) spans.push_back(span(id));
  checkAnyChunkSize(trace(spans), spans.size());
  checkEveryCut(concat(R"({"data":[)", trace({span(1), span(2)}), "]}"));
}

TEST_CASE("Jaeger: a server span may share its client's id") {
  const auto half = [](std::string_view kind) {
    return span(2, concat(R"(,"processID":"p1","tags":[{"key":"span.kind","value":")", kind, R"("}],"references":[)",
                          reference("CHILD_OF", "1"), ']'));
  };
  Document document = load(trace({span(1), half("server"), half("client")}));
  const TraceSet set(document.content.traces.get(), document.warnings);
  CHECK(set.forest().parent[SpanId{1}] == SpanId{2});
  CHECK(set.forest().parent[SpanId{2}] == SpanId{0});
  CHECK(showWarnings(document.warnings).empty());
}

} // namespace
} // namespace flamelet::dialects::jaeger
