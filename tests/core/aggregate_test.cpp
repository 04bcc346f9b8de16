#include "trace/templating.h"
#include "trace_text.h"

namespace flamelet {
namespace {

// `name self/total`, a line each.
std::string showFolded(std::string_view outline, std::string_view stateText = "{}") {
  AnalysedTrace trace(otlpOf(outline));
  const ViewState state = orFail(parseViewState(stateText));
  const auto folded = trace.set.aggregated(aggregateOptionsOf(state));
  const QueryResult analysis = orFail(runQuery(folded->profile, state.query, compileWithStdRegex));
  std::string text;
  for (const FunctionRow& row : functionTable(analysis.tree, analysis.grouping))
    text += concat(analysis.grouping.names[row.group], ' ', exactText(row.self), '/', exactText(row.total), '\n');
  return text;
}

TEST_CASE("ids, hashes and SQL literals are templated, and words are not") {
  for (const auto& [name, expected] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"GET /users/42/orders/7", "GET /users/{id}/orders/{id}"},
           {"DELETE /carts/123e4567-e89b-12d3-a456-426614174000?force=1", "DELETE /carts/{id}"},
           {"fetch blob 9fceb02d0ae598e95dc970b74767f19372d61af8", "fetch blob {id}"},
           {"delete cart 550e8400-e29b-41d4-a716-446655440000", "delete cart {id}"},
           {"/u/alice@example.com/c/cus_Qx7Lm2PaZt91Kd/2024-01-15/12.png", "/u/{id}/c/cus_{id}/{id}/{id}.png"},
           {"POST /graphql?operationName=Pay&v=77", "POST /graphql?operationName=Pay"},
           {"/* web */ (SELECT a FROM t WHERE b IN (-1, -2) OR c IN (:p1,:p2) OR d = e-1)",
            "/* web */ (SELECT a FROM t WHERE b IN (?) OR c IN (?) OR d = e-?)"},
           {"INSERT INTO t VALUES (1, 'a'), (2, 'b')", "INSERT INTO t VALUES (?)"},
           {"GET session:8817", "GET session:{id}"},
           {"job_20240101 run", "job_{id} run"},
           {"SELECT * FROM t1 WHERE id IN (1, 2,3) AND name = 'O''Neil' AND x > 1.5",
            "SELECT * FROM t1 WHERE id IN (?) AND name = ? AND x > ?"},
           {"update stock set n = $1 where sku = 'cut off", "update stock set n = ? where sku = ?"}}) {
    CHECK(templated(name) == expected);
  }
  for (const std::string_view name :
       {"GET /api/v2/oauth2/token", "s3.PutObject", "sha256 digest", "SELECT products", "HTTP/1.1 GET", "step 2",
        "decade facade", "update user's picture", "HTTP 404", "SHA-256", "ed25519.sign", "views.error_500",
        "reviews.svc.local:9080/*", "GET ^u/(?P<id>[0-9]+)/x=y$", "订单 查询", ""})
    CHECK(templated(name) == name);
}

TEST_CASE("a bare verb is told apart by its route or its peer") {
  CHECK(showFolded("a|GET|0|10|server|http.route=/users/:id\n "
                   "a|GET|0|1|client|server.address=psp.example|url.full=https://psp.example/x\n"
                   " a|HTTP GET|1|3|client|url.full=http://10.0.0.1:81/route/77?q=1\n a|POST|3|6|client") ==
        "a: GET /users/:id 4/10\na: POST 3/3\na: HTTP GET /route/{id} 2/2\na: GET psp.example 1/1\n");
}

constexpr std::string_view kTwoRequests = "web|GET /u/1|0|100\n pay|charge|10|50|host=a\n mail|send|90|130\n\n"
                                          "web|GET /u/2|0|200\n pay|charge|10|190|host=b|error\n";

TEST_CASE("traces fold by service and operation, in four metrics") {
  CHECK(showFolded(kTwoRequests) == "pay: charge 220/220\nweb: GET /u/{id} 70/330\nmail: send 40/40\n");
  CHECK(showFolded(kTwoRequests, R"({"metric":"critical"})") ==
        "pay: charge 220/220\nweb: GET /u/{id} 70/300\nmail: send 10/10\n");
  CHECK(showFolded(kTwoRequests, R"({"metric":"spans"})") == "pay: charge 2/2\nweb: GET /u/{id} 2/5\nmail: send 1/1\n");
  CHECK(showFolded(kTwoRequests, R"({"metric":"errors"})") == "pay: charge 1/1\nweb: GET /u/{id} 0/1\n");
  CHECK(showFolded(kTwoRequests, R"({"by":"raw"})").contains("web: GET /u/1 50/130\n"));
  CHECK(showFolded(kTwoRequests, R"({"by":"package"})") == "pay 220/220\nweb 70/330\nmail 40/40\n");
}

TEST_CASE("a span's attributes, its resource and its trace are labels") {
  const auto where = [](std::string_view selector) {
    return showFolded(kTwoRequests, concat(R"({"selector":")", selector, R"("})"));
  };
  CHECK(where("host=b") == "pay: charge 180/180\nweb: GET /u/{id} 0/180\n");
  CHECK(where("span.error=true") == where("host=b"));
  CHECK(where("trace.error=true") == "pay: charge 180/180\nweb: GET /u/{id} 20/200\n");
  CHECK(where("trace.duration>=0.2us") == where("trace.error=true"));
  CHECK(where("span.background=true") == "mail: send 30/30\nweb: GET /u/{id} 0/30\n");
  CHECK(where("trace.root='web: GET /u/{id}', service.name=mail") == "mail: send 40/40\nweb: GET /u/{id} 0/40\n");
  CHECK_THROWS_WITH(where("host>1ms"), Contains("\"host\" is not known to be in a unit like ms"));
}

TEST_CASE("a label that a span and its resource both have counts once") {
  CHECK(orFail(sessionOf(otlpOf("a|r|0|10|service.name=a"))->runCommand("info", "{}", {}))
            .contains(R"("service.name":{"a":10})"));
}

TEST_CASE("a split gives each value of a label a frame of its own") {
  CHECK(showFolded(kTwoRequests, R"({"split":"host"})") ==
        "pay: charge [host=b] 180/180\nweb: GET /u/{id} 70/330\nmail: send 40/40\npay: charge [host=a] 40/40\n");
  CHECK(applyState(*sessionOf(otlpOf(kTwoRequests)), R"({"split":"hots"})").error().message.contains("hots"));
}

TEST_CASE("the latency band of a request is among those of its own root operation") {
  std::string outline;
  for (int request = 1; request <= 20; ++request)
    outline += concat("a|light|0|", request, "\n\na|heavy|0|", 1000 * request, "\n\n");
  const auto band = [&](std::string_view name) {
    return showFolded(outline, concat(R"({"metric":"spans","selector":"trace.latency=)", name, R"("})"));
  };
  CHECK(band("slowest") == "a: heavy 1/1\na: light 1/1\n");
  CHECK(band("slow") == "a: heavy 4/4\na: light 4/4\n");
  CHECK(band("typical") == "a: heavy 10/10\na: light 10/10\n");
  CHECK(band("fast") == "a: heavy 5/5\na: light 5/5\n");
}

// Requests whose two calls vary by half, and of which one in 25 meets a timeout.
std::string randomRequests(Dice& dice, int count, double slowdown) {
  std::string outline;
  for (int request = 0; request < count; ++request) {
    const uint32_t cached = 1000 + dice.below(500) + (dice.below(25) == 0 ? 50'000 : 0);
    const uint32_t end = cached + static_cast<uint32_t>(slowdown * (4000 + dice.below(2000)));
    outline += concat("web|get|0|", end + 100, "\n cache|read|0|", cached, "\n pay|score|", cached, '|', end, "\n\n");
  }
  return otlpOf(outline);
}

std::string diffOfSpans(std::string_view base, std::string_view next) {
  Session session(compileWithStdRegex);
  for (const auto& [name, text] : {std::pair("base", base), std::pair("new", next)}) {
    session.beginFile(name);
    orFail(feedAll(session, text, kAtOnce));
    orFail(session.endFile());
  }
  orFail(session.open(1));
  return orFail(session.runCommand("diff", R"({"compare":{"base":{"files":["base"]},"new":{"files":["new"]}}})", {}));
}

std::string regressedIn(const std::string& diff) {
  return stringsUnder(diff.substr(diff.find("\"regressions\"")), "name");
}

TEST_CASE("a diff of spans is by the request, and the sides' traces stay apart though their ids are the same") {
  Dice dice(3);
  const std::string base = randomRequests(dice, 100, 1);
  const std::string diff = diffOfSpans(base, randomRequests(dice, 50, 1.3));
  CHECK(diff.contains(R"("scale":0.5,"scaleKind":"rate")"));
  CHECK(regressedIn(diff) == "pay: score;");
}

TEST_CASE("a rare timeout is seldom taken for a regression, however uneven the sides") {
  Dice dice(4);
  int alarms = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string base = randomRequests(dice, 60, 1);
    alarms += regressedIn(diffOfSpans(base, randomRequests(dice, round % 2 == 0 ? 60 : 6, 1))).empty() ? 0 : 1;
  }
  MESSAGE("false alarms in 60 pairs of request sets: ", alarms);
  CHECK(alarms <= 3);
}

// Light and heavy requests, whose own times vary by a fifth.
std::string mixedRequests(Dice& dice, int light, int heavy, double slowdown) {
  std::string outline;
  for (int request = 0; request < light + heavy; ++request) {
    const auto end = static_cast<uint32_t>((request < light ? 1 : 20 * slowdown) * (1000 + dice.below(200)));
    outline += concat(request < light ? "web|home|0|" : "web|report|0|", end + 10,
                      request < light ? "\n db|select|0|" : "\n db|scan|0|", end, "\n\n");
  }
  return otlpOf(outline);
}

TEST_CASE("a change in the mix of requests is said, and is no regression; nor does a steady mix hide one") {
  Dice dice(5);
  const std::string base = mixedRequests(dice, 80, 20, 1);
  const std::string shifted = diffOfSpans(base, mixedRequests(dice, 55, 45, 1));
  CHECK(regressedIn(shifted).empty());
  CHECK(shifted.contains("The mix of requests changed"));
  CHECK(regressedIn(diffOfSpans(base, mixedRequests(dice, 80, 20, 1.2))) == "db: scan;");
}

TEST_CASE("a host is shown by the request, and is compared with the others of its service") {
  const auto session = sessionOf(otlpOf("web|get|0|50|host=w\n pay|charge|0|40|host=a\n\nweb|get|0|50|host=w\n "
                                        "pay|charge|0|40|host=a\n\nweb|get|0|70|host=w\n pay|charge|0|60|host=b"));
  orFail(applyState(*session, "{}"));
  const std::string labels = answerOf(*session, "labels", "host", 0);
  CHECK(stringsUnder(labels, "each") == "40 ns a request;60 ns a request;10 ns a request;");
  CHECK(labels.contains(R"("base":"host!=\"b\", host!=\"\", service.name=\"pay\"")"));
}

TEST_CASE("two single traces have no estimate of noise, and work after the root's end is marked") {
  const std::string diff = diffOfSpans(otlpOf("a|r|0|100\n b|mail|100|110"), otlpOf("a|r|0|100\n b|mail|100|200"));
  CHECK(
      diff.contains(R"({"name":"b: mail","path":["a: r","b: mail"],"delta":90,"verdict":"unknown","kind":"slower",)"));
  const auto session = sessionOf(otlpOf("a|r|0|100\n b|mail|100|110\n\na|r|0|100\n b|mail|100|200"));
  orFail(applyState(
      *session, R"({"compare":{"base":{"selector":"trace.duration<150"},"new":{"selector":"trace.duration>150"}}})"));
  CHECK(answerOf(*session, "findings").contains("b: mail (background) is slower itself: +90 ns a request"));
}

} // namespace
} // namespace flamelet
