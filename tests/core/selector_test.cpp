#include "pprof_writer.h"
#include "query/selector.h"

namespace flamelet {
namespace {

std::string reparsed(std::string_view text) {
  const SelectorResult<Selector> selector = parseSelector(text);
  return selector ? textOf(*selector) : selector.error().message;
}

TEST_CASE("a selector may leave out braces and quotes, and Pyroscope's profile type picks the metric") {
  CHECK(
      reparsed(
          R"(process_cpu:cpu:nanoseconds:cpu:nanoseconds{service_name="flask-ride-sharing-app", vehicle="car", region!="eu-north"})") ==
      R"(cpu{service_name="flask-ride-sharing-app", vehicle="car", region!="eu-north"})");
  CHECK(reparsed(R"( http.route = /a , "a key"=~'w-\d+', size>=4e3, )") ==
        R"(http.route="/a", "a key"=~"w-\\d+", size>=4e3)");
  CHECK(reparsed("{}").empty());
}

TEST_CASE("a bad selector says where it is wrong") {
  CHECK(reparsed(R"({region "eu"})").contains("one of = != =~ !~ < <= > >= at column 9"));
  CHECK(reparsed(R"(region="eu)").contains("a closing quote at column 11"));
  CHECK(reparsed("size > big").contains("a number at column 8"));
  CHECK(reparsed("{a=b c=d}").contains("',' or '}' at column 6"));
}

std::unique_ptr<Session> labelledSession() {
  Pprof pprof = cpuProfile().location(1, {"f"}).location(2, {"g"});
  pprof.sample({1}, {1}, pprof.label("region", "eu") + pprof.label("size", 10));
  pprof.sample({1}, {10}, pprof.label("region", "eu-north") + pprof.label("region", "us") + pprof.label("size", 200));
  pprof.sample({2}, {100});
  return sessionOf(pprof.bytes());
}

TEST_CASE("patterns are anchored, a missing label is empty, and a repeated key matches if any value does") {
  const auto session = labelledSession();
  const auto totalWhere = [&](std::string_view selector) {
    const Result<std::string> top = session->runCommand("top", concat(R"({"selector":)", toJson(selector), '}'), {});
    return top ? top->substr(top->find("\"total\":") + 8, top->find(",\"functions") - top->find("\"total\":") - 8)
               : top.error().message;
  };
  CHECK(totalWhere("region=~eu") == "1");
  CHECK(totalWhere("region=~'eu.*'") == "11");
  CHECK(totalWhere("region=us") == "10");
  CHECK(totalWhere("region!=us") == "101");
  CHECK(totalWhere("region=''") == "100");
  CHECK(totalWhere("size>10") == "10");
  CHECK(totalWhere("size<=10") == "1");
  CHECK(totalWhere("region=mars") == "0");
  CHECK(totalWhere("host=a").contains("No sample has the label \"host\""));
}

TEST_CASE("the selector box completes keys and values, and can drop a key that no sample has") {
  const auto session = labelledSession();
  CHECK(answerOf(*session, "checkSelector", "size>1, reg").contains(R"("text":"size>1, region=")"));
  CHECK(answerOf(*session, "checkSelector", "region=\"nor").contains(R"([{"label":"region=\"eu-north\"")"));
  CHECK(answerOf(*session, "checkSelector", "cpu{host=a, region=us}").contains(R"("repaired":"cpu{region=\"us\"}")"));
}

TEST_CASE("a label's values become root frames, and the total stays") {
  CHECK(
      orFail(labelledSession()->runCommand("tree", R"({"groupByLabel":"region"})", {}))
          .ends_with(
              R"json("total":111,"nodes":[{"name":"region=(no value)","depth":0,"self":0,"total":100},{"name":"g","depth":1,"self":100,"total":100},)json"
              R"({"name":"region=eu-north,us","depth":0,"self":0,"total":10},{"name":"f","depth":1,"self":10,"total":10},)"
              R"({"name":"region=eu","depth":0,"self":0,"total":1},{"name":"f","depth":1,"self":1,"total":1}]})"));
}

TEST_CASE("sizes are listed in ranges, and of thousands of values the largest, or those that are asked for") {
  Pprof pprof = cpuProfile().location(1, {"f"});
  for (int64_t index = 1; index <= 1100; ++index)
    pprof.sample({1}, {index}, pprof.label("bytes", index) + pprof.label("user", concat('u', index)));
  const auto session = sessionOf(pprof.bytes());
  orFail(applyState(*session, "{}"));
  CHECK(answerOf(*session, "labels", "", 0).contains(R"("label":"4 B to under 16 B","figure":{"text":"114 ns")"));
  CHECK(answerOf(*session, "labels", "", 0).contains(R"("only":"bytes>=4, bytes<16")"));
  CHECK(answerOf(*session, "labels", "", 0)
            .contains(R"("key":"user","more":"1,070 more values","values":[{"label":"u1100")"));
  CHECK(answerOf(*session, "labels", "U777", 0).contains(R"("key":"user","more":"","values":[{"label":"u777")"));
}

TEST_CASE("a quoted value takes Prometheus's escapes, and an unknown one stays as it is") {
  const auto valueOf = [](std::string_view text) {
    return parseSelector(text).value_or(Selector{}).clauses.at(0).value;
  };
  CHECK(valueOf(R"(k="caf\u00e9 \U0001F525 \xc3\xa9 \101\t\n\\\"")") == "café 🔥 é A\t\n\\\"");
  CHECK(valueOf(R"(k="C:\users\d \u12 \ud800 \9")") == R"(C:\users\d \u12 \ud800 \9)");
  CHECK(valueOf(R"(k=`a\tb`)") == R"(a\tb)");
  CHECK(valueOf(R"(k=~"\ba\x2e\d\u00e9")") == R"(\ba\x2e\dé)");
  CHECK(reparsed(R"(k="a\nb\\n")") == R"(k="a\nb\\n")");
}

} // namespace
} // namespace flamelet
