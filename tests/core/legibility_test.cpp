// What makes a picture or a value easier to read must leave its facts as they are.
#include "compare/base_choice.h"
#include "layout/tree_layout.h"
#include "present/trace/readable_values.h"
#include "support.h"
#include "text/suggestions.h"
#include "trace_text.h"

namespace flamelet {
namespace {

std::string stacksWithChains(std::mt19937& random) {
  std::string folded;
  for (int line = 0; line < 8; ++line) {
    for (auto depth = 1 + (random() % 14); depth > 0; --depth) folded += random() % 6 == 0 ? "b;" : "a;";
    folded += concat("c ", 1 + (random() % 9), '\n');
  }
  return folded;
}

// Returns how many frames have no box of their own.
size_t checkCollapsed(const Analysed& analysed) {
  const CallTree& tree = analysed.tree;
  const Chains chains = collapseChains(tree, {});
  TreeSource source = sourceFor(&tree, chains.deepestRow);
  source.chains = &chains;
  TreeLayout collapsed(source, &analysed.grouping.names, Order::LeftHeavy);
  TreeLayout full(sourceFor(&tree), &analysed.grouping.names, Order::LeftHeavy);
  Column<NodeId, uint8_t> hasBox(tree.parent.size());
  uint32_t deepest = 0;
  for (const Box& box : collapsed.boxesIn({})) {
    hasBox[box.nodes.front()] = 1;
    deepest = std::max(deepest, box.place.row);
  }
  CHECK(deepest + 1 == collapsed.rowCount());
  for (const NodeId node : parentsFirst(tree.parent)) {
    const Place place = collapsed.placeOf(node);
    const bool passesOn = tree.self[node] == 0 && full.childrenOf(node).size() == 1;
    CHECK((place.from == full.placeOf(node).from && place.to == full.placeOf(node).to));
    CHECK(place.row == collapsed.placeOf(tree.parent[node]).row + hasBox[node]);
    CHECK((passesOn || (hasBox[node] == 1 && chains.role[node] == ChainRole::None)));
  }
  return std::ranges::count(hasBox, 0);
}

TEST_CASE("collapsing chains moves no edge, and hides no frame that has a self value or several callees") {
  std::mt19937 random(7);
  size_t hidden = 0;
  for (int round = 0; round < 50; ++round) hidden += checkCollapsed(Analysed(stacksWithChains(random)));
  CHECK(hidden > 100);
}

TEST_CASE("a stray sample does not break a chain, and keeps its box; but 1% over the whole chain does") {
  const auto rowsOf = [](std::string_view folded) {
    const auto session = sessionOf(folded);
    orFail(applyState(*session, R"({"collapseChains":true,"order":"alphabetical"})"));
    CHECK(paneOf(*session).picture({}).annotations.captions[1].name.contains("a › b › c"));
    return listOf(paneOf(*session).picture({}).rows);
  };
  CHECK(rowsOf("a;b;c;d;e 995\na;b;aside 5\n") == std::vector<uint32_t>{0, 1, 2, 2});
  CHECK(rowsOf("a;b;c;d;e;f 988\na;b 6\na;b;c;d 6\n") == std::vector<uint32_t>{0, 1, 2, 3, 4});
}

std::string rowsInTime(std::string_view perfScript, std::string_view state) {
  const auto session = sessionOf(perfScript);
  orFail(applyState(*session, state));
  std::string boxes;
  for (const uint32_t row : paneOf(*session).picture({.pixels = 1e6}).rows) boxes += concat(row);
  return boxes;
}

TEST_CASE("a call goes on across a short pause, but not a long one, nor a sample that is filtered out") {
  std::string script;
  for (const auto& [time, leaf] : {std::pair("1.00", "a"), {"1.03", "b"}, {"1.06", "a"}, {"2.00", "a"}})
    script += concat("app 1 ", time, ": 10000000 cpu-clock:\n\t1 ", leaf, " (app)\n\t2 main (app)\n\n");
  // A lane, main twice, and four leaves.
  CHECK(rowsInTime(script, R"({"view":"time"})") == "0112222");
  CHECK(rowsInTime(script, R"({"view":"time","transforms":[{"kind":"drop","function":"b"}]})") == "0111222");
}

std::string breadcrumbOf(std::string_view file, std::string_view range) {
  return stringsUnder(orFail(applyState(*sessionOf(file), concat(R"({"view":"time","zoom":)", range, '}'))),
                      "briefName");
}

TEST_CASE("the breadcrumb of a range names no thread or span that shares the range with another") {
  std::string script;
  for (const char* const time : {"1.00", "1.01", "1.02", "1.03"}) {
    for (const int thread : {1, 2})
      script += concat("app ", thread, ' ', time, ": 10000000 cpu-clock:\n\t1 work", thread, " (app)\n\n");
  }
  CHECK(breadcrumbOf(script, R"({"from":0.4,"to":0.6})") == "all;");
  const std::string_view spans = R"([
    {"traceId":"a1","id":"01","name":"root","timestamp":1700000000000000,"duration":100},
    {"traceId":"a1","id":"02","parentId":"01","name":"long","timestamp":1700000000000000,"duration":90},
    {"traceId":"a1","id":"03","parentId":"01","name":"short","timestamp":1700000000000010,"duration":40}])";
  CHECK(breadcrumbOf(spans, R"({"from":0.2,"to":0.3})") == "whole trace;root;");
  CHECK(breadcrumbOf(spans, R"({"from":0.6,"to":0.7})") == "whole trace;root;long;");
}

TEST_CASE("squeezing shortens a wait between children, and never a span that is at work") {
  const auto session = sessionOf(R"([
    {"traceId":"a1","id":"01","name":"root","timestamp":1700000000000000,"duration":100000000},
    {"traceId":"a1","id":"02","parentId":"01","name":"work","timestamp":1700000000000000,"duration":3000000},
    {"traceId":"a1","id":"03","parentId":"01","name":"late","timestamp":1700000099000000,"duration":1000000}])");
  CHECK(orFail(applyState(*session, R"({"view":"time","squeezeGaps":true})")).contains(R"("hasGaps":true)"));
  const VisibleBoxes picture = paneOf(*session).picture({});
  const std::vector<double> expected = {0, 1, 0, 3 / 4.08, 3.08 / 4.08, 1};
  REQUIRE(picture.edges.size() == expected.size());
  for (size_t edge = 0; edge < expected.size(); ++edge) CHECK(picture.edges[edge] == doctest::Approx(expected[edge]));
  CHECK(toJson(picture.annotations.gaps).contains(R"("label":"96 s")"));
  for (const AxisTick& tick : picture.annotations.ticks) {
    const double seconds = (tick.x * 4.08) + (tick.x > 0.75 ? 95.92 : 0);
    CHECK(parseDecimal(withoutSuffix(tick.label, " s")) == doctest::Approx(seconds));
  }
}

TEST_CASE("a value is laid out by white space alone") {
  CHECK(readableValue(R"(select a, 'x from y' from t left join u on t.a = u.a WHERE b = 1 order by a)") ==
        "select a, 'x from y'\nfrom t\nleft join u on t.a = u.a\nWHERE b = 1\norder by a");
  CHECK(readableValue(R"([{"a":"}\",{","a":1e400},[],null,123456789012345678901234])") ==
        "[\n  {\n    \"a\": \"}\\\",{\",\n    \"a\": 1e400\n  },\n  [],\n  null,\n  123456789012345678901234\n]");
  for (const std::string_view other :
       {"[cut short: it only starts as JSON does, {,:}", "a message from a to b, where it failed twice"})
    CHECK(readableValue(other) == other);
}

std::string baseAmong(const std::vector<Candidate>& candidates) {
  std::string base;
  for (const BaseChoice::Row& row : chooseBase(candidates).rows)
    base += row.isBase ? candidates[row.candidate].name + ' ' : "";
  return base;
}

TEST_CASE("the base goes by times, then by words in the names, then by their order") {
  CHECK(baseAmong({{"before", 20}, {"after", 10}}) == "after ");
  CHECK(chooseBase({{"before", 20}, {"after", 10}}).reason.contains("the names suggest the opposite"));
  CHECK(baseAmong({{"before", 20}, {"after"}}) == "before ");
  CHECK(baseAmong({{"after-new-main"}, {"before-new-main"}}) == "before-new-main ");
  CHECK(baseAmong({{"cpuNew.prof"}, {"zzz.prof"}}) == "zzz.prof ");
  CHECK(baseAmong({{"run-10"}, {"run-9"}, {"renewed"}}) == "renewed ");
  CHECK(baseAmong({{"run-10", 5}, {"run-9", 5}}) == "run-9 ");
  CHECK(baseAmong({{"new-1", 1}, {"old-1", 2}, {"new-2", 3}, {"old-2", 4}}) == "old-1 old-2 ");
}

TEST_CASE("the nearest name may have more before it, and a far one is not suggested") {
  const std::vector<std::string_view> names = {"", "main.mutexLock.func1", "main.mutexLock", "main.parse"};
  CHECK(suggestionFor("mutexlok", names) == R"( Did you mean "main.mutexLock"?)");
  CHECK(suggestionFor("main.prase", names) == R"( Did you mean "main.parse"?)");
  CHECK(suggestionFor("render", names).empty());
}

} // namespace
} // namespace flamelet
