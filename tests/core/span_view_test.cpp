#include "trace_text.h"

namespace flamelet {
namespace {

constexpr std::string_view kOrder = "web|POST /order|0|100|server\n"
                                    " web|call|10|60|client|error\n"
                                    "  cart|GetCart|12|58|server\n"
                                    "   redis|HGETALL|20|50|db.system=redis|error\n"
                                    " pay|Charge|60|90|server|card=visa\n"
                                    "  redis|INCR|70|80|db.system=redis\n";

struct OpenSpans {
  explicit OpenSpans(std::string_view outline) : session(sessionOf(otlpOf(outline))) {}

  std::string apply(std::string_view members) const { return orFail(applyState(*session, concat('{', members, '}'))); }
  Pane& pane() const { return paneOf(*session); }
  std::string answer(std::string_view question, const auto&... arguments) const {
    return answerOf(*session, question, arguments...);
  }
  std::string rows(TableKind kind, std::string_view key = "name") const {
    const std::string page = answer("table", kind, 0, 100);
    return stringsUnder(page.substr(page.find("\"rows\"")), key);
  }

  std::unique_ptr<Session> session;
};

TEST_CASE("a run of narrow spans has the error mark just if one of them failed") {
  std::string outline = "web|all|0|1000\n";
  for (int call = 0; call < 1000; ++call)
    outline += concat(" db|q|", call, '|', call + 1, call % 331 == 7 ? "|error\n" : "\n");
  const OpenSpans spans(outline);
  spans.apply(R"("view":"time")");
  Pane& view = spans.pane();
  size_t marked = 0;
  for (const Box& box : view.layout().boxesIn({.pixels = 100, .rows = 20})) {
    const bool hasFailed = std::ranges::any_of(
        box.nodes, [&](NodeId node) { return (view.source().styleOf({&node, 1}).marks & Mark::kError) != 0; });
    CHECK(((view.styleOf(box).marks & Mark::kError) != 0) == hasFailed);
    marked += hasFailed && box.nodes.size() > 1 ? 1 : 0;
  }
  CHECK(marked == 3);
}

TEST_CASE("a search finds spans by name, by id and by key=value, and loosely if it must") {
  const OpenSpans order(kOrder);
  const auto hits = [&](std::string_view search) {
    return stringsUnder(order.apply(concat(R"("view":"time","search":")", search, '"')), "count");
  };
  CHECK(hits("redis") == "2 hits;");
  CHECK(hits("0000000000000004") == "1 hit;");
  CHECK(hits("card=VISA") == "1 hit;");
  CHECK(hits(R"(card=\"visa\")") == "1 hit;");
  CHECK(hits("it broke") == "2 hits;");
  CHECK(hits("span.error=true") == "2 hits;");
  CHECK(hits("service.name=web") == "2 hits;");
  CHECK(hits("/system=r.dis$/") == "2 hits;");
  CHECK(hits("hgtal red") == "1 loose hit;");
  CHECK(hits("card=amex") == "0 hits;");
}

TEST_CASE("the waterfall closes and opens, and a new selection opens the way to it") {
  const OpenSpans order(kOrder);
  order.apply(R"("view":"waterfall")");
  CHECK(order.rows(TableKind::Waterfall, "badge") == "2;1;1;;1;;");
  order.pane().source().toggleRow(TableKind::Waterfall, {"0000000000000002"});
  CHECK(order.rows(TableKind::Waterfall) == "POST /order;call;Charge;INCR;");
  order.pane().source().openAllRows(TableKind::Waterfall, false);
  CHECK(order.rows(TableKind::Waterfall) == "POST /order;");
  order.apply(R"("view":"waterfall","selection":{"frame":["0000000000000006"]})");
  CHECK(order.rows(TableKind::Waterfall) == "POST /order;call;Charge;INCR;");
}

TEST_CASE("a focus draws one subtree across the axis, and changes no number") {
  const OpenSpans order(kOrder);
  const std::string pane =
      order.apply(R"("view":"waterfall","focusSpan":"0000000000000005","selection":{"frame":["0000000000000006"]})");
  CHECK(pane.contains(R"("text":"10 ns","exact":"10 ns","share":"10.0%")"));
  CHECK(order.rows(TableKind::Waterfall) == "Charge;INCR;");
  CHECK(listOf(order.pane().picture({}).edges) == std::vector<double>{0, 1, 1.0 / 3, 2.0 / 3});
}

TEST_CASE("the list of spans has each service's count, mean duration, execution time, share and errors") {
  const OpenSpans order(kOrder);
  order.apply(R"("view":"spans")");
  CHECK(order.rows(TableKind::Spans) == "redis;web;pay;cart;");
  CHECK(order.rows(TableKind::Spans, "badge").starts_with("cache;"));
  CHECK(order.rows(TableKind::Spans, "text").starts_with("2;20 ns;40 ns;40.0%;1;2;75 ns;24 ns;24.0%;1;"));
  order.apply(R"("view":"spans","search":"incr")");
  CHECK(order.rows(TableKind::Spans) == "redis;INCR;");
}

TEST_CASE("the map lights what is upstream and downstream of the very spans that are found") {
  const OpenSpans order(kOrder);
  order.apply(R"("view":"map","search":"GetCart")");
  const std::string map = order.answer("serviceMap");
  CHECK(stringsUnder(map, "name") == "redis;web;pay;cart;");
  CHECK(stringsUnder(map, "tie") == "downstream;upstream;;match;");
  CHECK(map.contains(R"({"caller":"web","callee":"cart","count":"1 call","errors":"1 error","isLit":true})"));
  CHECK(map.contains(R"({"caller":"pay","callee":"redis","count":"1 call","errors":"","isLit":false})"));
}

std::string hundredRequests() {
  std::string outline;
  for (int request = 1; request <= 100; ++request)
    outline += concat("web|get|0|", 1000 + (10 * request), "\n db|query|0|", request, request % 20 == 0 ? "|error" : "",
                      "\n  db|parse|0|1\n\n");
  return outline;
}

TEST_CASE("services have the percentiles and error rate of their requests, and lead to operations and spans") {
  const OpenSpans fleet(hundredRequests());
  fleet.apply(R"("view":"services")");
  CHECK(fleet.rows(TableKind::Services, "text") ==
        "100;1.5 µs;1.9 µs;1.99 µs;0%;0;145 µs;100;50 ns;90 ns;99 ns;5.0%;5;5.05 µs;");
  fleet.apply(R"("view":"services","drill":["db"])");
  CHECK(fleet.rows(TableKind::Services) == "query;parse;");
  fleet.apply(R"("view":"services","drill":["db","query"],"selector":"span.error=false")");
  CHECK(fleet.answer("table", TableKind::Services, 0, 1)
            .contains(concat(R"("link":{"trace":")", toHex(99, 32), R"(","span":")", toHex((4 * 98) + 2, 16))));
}

TEST_CASE("the list of traces is sorted and filtered, and a bar of the histogram chooses just its traces") {
  const OpenSpans fleet(hundredRequests());
  fleet.apply(R"("view":"traces","selector":"span.error=true","sort":{"column":"duration","descending":false})");
  CHECK(fleet.rows(TableKind::Traces, "text").starts_with("1.2 µs;3;1;+0;1.4 µs;"));
  fleet.apply(R"("view":"traces")");
  const std::string histogram = fleet.answer("histogram");
  CHECK(histogram.contains(
      R"("text":"1.05 µs to under 1.1 µs: 5 traces","height":1,"failed":0,"isChosen":true,"atLeast":"trace.duration>=1050ns","below":"trace.duration<1100ns")"));
  fleet.apply(R"("view":"traces","selector":"trace.duration>=1050ns, trace.duration<1100ns")");
  CHECK(fleet.answer("table", TableKind::Traces, 0, 0).contains("5 of 100 traces"));
}

TEST_CASE("a box of the folded graph leads to the spans behind it") {
  const OpenSpans fleet(hundredRequests());
  fleet.apply(R"("selection":{"frame":["web: get","db: query"]},"selector":"trace.duration<1990")");
  CHECK(stringsUnder(fleet.answer("examples", ""), "label") == "Slowest;Median;Fastest;Failed;");
  CHECK(stringsUnder(fleet.answer("examples", ""), "duration") == "98 ns;49 ns;1 ns;80 ns;");
}

TEST_CASE("every view answers for traces with no times, and for a state that names what is not there") {
  const OpenSpans untimed("a|r|-|-\n b|child|-|-");
  for (const std::string_view view :
       {"time", "waterfall", "spans", "map", "traces", "services", "flame", "sandwich", "labels"}) {
    CAPTURE(view);
    const std::string pane = untimed.apply(concat(
        R"("metric":"spans","criticalPath":true,"correctSkew":true,"focusSpan":"x","service":"y","drill":["z"],"view":")",
        view, '"'));
    CHECK_FALSE(untimed.pane().picture({}).rows.empty());
    std::string all = concat(pane, untimed.answer("findings"), untimed.answer("serviceMap"),
                             untimed.answer("histogram"), untimed.answer("examples", ""));
    for (const TableKind kind :
         {TableKind::Functions, TableKind::Waterfall, TableKind::Spans, TableKind::Traces, TableKind::Services})
      all += untimed.answer("table", kind, 0, 9);
    CHECK_FALSE(all.contains("nan"));
  }
}

} // namespace
} // namespace flamelet
