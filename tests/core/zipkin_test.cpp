#include "dialect_support.h"

namespace flamelet::dialects::zipkin {
namespace {

std::string record(uint64_t id, std::string_view more) {
  return concat(R"({"traceId":"a1","id":")", toHex(id, 16), R"(",)", more, '}');
}

std::string span(uint64_t id, std::string_view service, std::string_view more = "") {
  return record(id, concat(R"("name":"get","timestamp":)", kEpochUs,
                           R"(,"duration":5,"localEndpoint":{"serviceName":")", service, R"("})", more));
}

TEST_CASE("Zipkin: a list, a list of lists, lines and a lone span") {
  const std::string one = span(1, "api");
  const std::string two = span(2, "db", R"(,"parentId":"1")");
  for (const std::string& text : {listOf({one, two}), listOf({"[]", listOf({one}), listOf({two})}),
                                  joined({one, two}, "\n"), joined({listOf({one}), two}, "\n")}) {
    CHECK(load(text).format == "zipkin");
    CHECK(spansOf(text) == "1<0 api: get 0+5000\n2<1 db: get 0+5000\n");
  }
  CHECK(spansOf(one) == "1<0 api: get 0+5000\n");
}

TEST_CASE("Zipkin: a span may lack its times, its service and its parent") {
  const std::string text = listOf({record(1, R"("parentId":"9")"), record(2, concat(R"("timestamp":)", kEpochUs))});
  CHECK(spansOf(text) == "1<9 (no service): \n2<0 (no service):  0+0\nbad-end-time 1");
  CHECK(spansOf(span(1, "api", R"(,"parentId":"01")")) == "1<0 api: get 0+5000\nown-parent 1");
}

TEST_CASE("Zipkin: `shared` is ignored on a client and supplied for a server") {
  const std::string text = listOf({span(1, "db", R"(,"kind":"SERVER")"), span(2, "db", R"(,"parentId":"1")"),
                                   span(1, "api", R"(,"kind":"CLIENT","shared":true)")});
  CHECK(spansOf(text) == "1<0 db: get 0+5000 server shared\n2<1 db: get 0+5000\n1<0 api: get 0+5000 client\n");
  const Traces traces = tracesIn(text);
  CHECK(traces.spans.resource[SpanId{0}] == traces.spans.resource[SpanId{1}]);
  CHECK(traceJsonOf(text).contains(R"("parent":null,"service":"api")"));
  CHECK_FALSE(traceJsonOf(text).contains(R"("parent":null,"service":"db")"));
}

TEST_CASE("Zipkin: fragments merge unless their endpoints contradict each other") {
  const std::string text = listOf(
      {record(1, R"("duration":7,"tags":{"a":"1"},"annotations":[{"value":"x"}],"localEndpoint":{"ipv4":"10.0.0.1"})"),
       span(2, "api"), span(1, "api", R"(,"tags":{"a":"1","error":""},"annotations":[{"value":"x"},{"value":"y"}])"),
       span(1, "db", R"(,"tags":{"b":"2"})")});
  CHECK(spansOf(text) == "1<0 api: get 0+7000 error\n2<0 api: get 0+5000\n1<0 db: get 0+5000\nmerged-fragments 1");
  CHECK(detailsOf(text) == "a=1; event x; error=; event y");
  CHECK(detailsOf(text, 2) == "b=2");
  CHECK(resourceOf(text) == "service.name=api; network.local.address=10.0.0.1");
}

TEST_CASE("Zipkin: any number of servers may share an id, and each finds its own fragments") {
  std::vector<std::string> records;
  records.reserve(200);
  for (int server = 0; server < 200; ++server)
    records.push_back(span(1, concat("s", server % 100), R"(,"kind":"SERVER","shared":true)"));
  CHECK(tracesIn(listOf(records)).spans.key.size() == 100);
}

TEST_CASE("Zipkin: tags, the remote endpoint and annotations") {
  CHECK(detailsOf(span(1, "api",
                       concat(R"(,"remoteEndpoint":{"port":5432,"ipv6":"::1","serviceName":"db"},)",
                              R"("tags":{"error":"refused","caf\u00e9":"1","peer.service":"db"},"annotations":[)",
                              R"({"value":"\"exception\":{\"exception.type\":\"E\"}","timestamp":)", kEpochUs + 1,
                              R"(},{"value":"state: {open}"}])"))) ==
        "status refused; café=1; peer.service=db; (exception.type=E); event exception@1000; event state: {open}; "
        "network.peer.address=::1; network.peer.port=5432");
}

TEST_CASE("Zipkin: times keep their fraction and never overflow") {
  const auto timed = [](std::string_view start, std::string_view duration) {
    return spansOf(record(1, concat(R"("timestamp":)", start, R"(,"duration":)", duration))).substr(18);
  };
  CHECK(timed("1700000000000000.257", "1.5e3") == " 257+1500000\n");
  CHECK(timed("1700000000000000000", "1") == "\nunreadable-time 1");
  CHECK(timed("1700000000000000", "9223372036854775") == " 0+0\nbad-end-time 1");
  CHECK(timed("1700000000000000", "-1") == " 0+0\nunreadable-time 1, bad-end-time 1");
}

TEST_CASE("Zipkin: v1 is refused by name, wherever it shows") {
  const std::string old = record(2, R"("binaryAnnotations":[])");
  CHECK(refusalOf(listOf({old})) == Contains("Zipkin v1"));
  CHECK(refusalOf(listOf({record(1, R"("name":"a")"), old})) == Contains("Zipkin v1"));
  CHECK(refusalOf(record(1, R"("annotations":[{"value":"sr","endpoint":{}}])")) == Contains("Zipkin v1"));
}

TEST_CASE("Zipkin: chunks and cuts") {
  std::vector<std::string> spans;
  for (uint64_t id = 1; id <= 1200; ++id) spans.push_back(span(id, "api"));
  checkAnyChunkSize(listOf(spans), spans.size());
  checkEveryCut(listOf({listOf({span(1, "api"), span(2, "db")})}));
}

TEST_CASE("Zipkin: the 64- and 128-bit forms of a trace's id are one trace, within a file and across files") {
  const auto in = [](std::string_view trace, int id) {
    return concat(R"({"traceId":")", trace, R"(","id":")", id, R"("})");
  };
  const std::string half = in("8448eb211c80319c", 2);
  const std::string whole = in("0af7651916cd43dd8448eb211c80319c", 1);
  const Traces traces = tracesIn(listOf({half, in("b1", 3), whole}));
  CHECK(traces.traces.key.size() == 2);
  CHECK(spellingOf(traces, traces.spans.trace[SpanId{0}]) == "0af7651916cd43dd8448eb211c80319c");
  CHECK(tracesIn(listOf({half, whole, in("1af7651916cd43dd8448eb211c80319c", 1)})).traces.key.size() == 3);
  const auto countIn = [&](size_t baseCount) {
    return orFail(sessionOfAll({{"a", half}, {"b", whole}}, baseCount)->runCommand("info", "{}", {}));
  };
  CHECK(countIn(0).contains(R"("traces":{"count":1)"));
  CHECK(countIn(1).contains(R"("traces":{"count":2)"));
}

} // namespace
} // namespace flamelet::dialects::zipkin
