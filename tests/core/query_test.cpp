#include "query/search.h"
#include "support.h"
#include "text/quantities.h"
#include "text/terminal.h"

#include <map>
#include <set>
#include <sstream>

namespace flamelet {
namespace {

TEST_CASE("a recursive function counts each sample once") {
  CHECK(showTable("main;walk;walk;visit 3\nmain;walk 1\n") == "visit 3/3\nwalk 1/4\nmain 0/4\n");
}

TEST_CASE("the function table agrees with a naive count") {
  Dice dice(3);
  const std::string text = randomFolded(dice, 400);
  std::map<std::string, std::pair<double, double>> expected;
  std::istringstream lines(text);
  std::string stack;
  for (double weight = 0; lines >> stack >> weight;) {
    std::set<std::string> seen;
    std::istringstream names(stack);
    for (std::string name; std::getline(names, name, ';');)
      expected[name].second += seen.insert(name).second ? weight : 0;
    expected[stack.substr(stack.rfind(';') + 1)].first += weight;
  }
  const Analysed analysed(text);
  std::map<std::string, std::pair<double, double>> actual;
  for (const FunctionRow& row : functionTable(analysed.tree, analysed.grouping)) {
    actual[std::string(analysed.grouping.names[row.group])] = {row.self, row.total};
  }
  CHECK(actual == expected);
}

TEST_CASE("a box of mixed kinds shows its largest and lists all") {
  const Analysed analysed("f_[j] 2\nf_[i];g 5\nf 1\n");
  const auto node = NodeId{1};
  CHECK(analysed.tree.total[node] == 8);
  CHECK(analysed.tree.kind[node] == FrameKind::Inlined);
  CHECK(NodeFrames(analysed.profile, &analysed.stacks, analysed.tree, analysed.profile.metrics[0].values)
            .of(node)
            .size() == 3);
}

TEST_CASE("a stack 100,000 deep is read, tabled and laid out") {
  std::string text;
  for (int depth = 0; depth < 100'000; ++depth) text += "f;";
  CHECK(showTable(text + "leaf 2") == "leaf 2/2\nf 0/2\n");
  const auto session = sessionOf(text + "leaf 2");
  CHECK(orFail(applyState(*session, "{}")).contains(R"("rows":3,)"));
  CHECK(listOf(paneOf(*session).picture({}).rows) == std::vector<uint32_t>{0, 1, 2});
  CHECK(orFail(applyState(*session, R"({"collapseChains":false})")).contains(R"("rows":100002)"));
  CHECK(listOf(paneOf(*session).picture({.firstRow = 100'000, .rows = 30}).rows) ==
        std::vector<uint32_t>{100'000, 100'001});
}

std::string showSearch(std::string_view query) {
  const Analysed analysed(
      "main;Parse;parseExpr;parseExpr 5\nmain;Parse 1\nmain;draw(a.b) 4\nmain;draw(a.b);parseExpr 2\n");
  const Result<Matcher> matcher = compileSearch(query, compileWithStdRegex);
  if (!matcher) return matcher.error().message;
  const Hits hits = searchCallTree(analysed.tree, matchGroups(analysed.profile, analysed.grouping, *matcher));
  return concat(hits.count(), " hits cover ", exactText(hits.covered));
}

TEST_CASE("a search is literal and ignores case, and nested hits count once in the share") {
  CHECK(showSearch("PARSE") == "4 hits cover 8");
  CHECK(showSearch("(a.b") == "1 hits cover 6");
  CHECK(showSearch("p.rse") == "0 hits cover 0");
}

TEST_CASE("a search between slashes is a regular expression") {
  CHECK(showSearch("/^P.rse/") == "1 hits cover 6");
  CHECK(showSearch("/^P.rse/i") == "4 hits cover 8");
  CHECK(showSearch("/(/") == "broken pattern");
}

TEST_CASE("values are shown in their unit, and a part never rounds to none or all") {
  CHECK(quantityText(1.234e9, "nanoseconds") == "1.23 s");
  CHECK(quantityText(999'700, "microseconds") == "1 s");
  CHECK(quantityText(-1500, "ns") == "-1.5 µs");
  CHECK(quantityText(34 * 1024 * 1024, "bytes") == "34 MiB");
  CHECK(quantityText(1205, "count") == "1,205");
  CHECK(quantityText(31e7, "cycles") == "310M cycles");
  CHECK(fullQuantityText(0.1 + 1234.2, "") == "1,234.3");
  CHECK(percentText(0.23456) == "23.5%");
  CHECK(percentText(1e-7) == "<0.01%");
  CHECK(percentText(0.99999) == ">99.9%");
  CHECK(utcText(1'709'251'199'999'999'999) == "2024-02-29 23:59:59 UTC");
}

TEST_CASE("ticks are round, and stay distinct however deep the zoom") {
  const std::vector<Tick> ticks = timeTicks(1'000'000'010, 1'000'000'100, 2);
  REQUIRE(ticks.size() == 2);
  CHECK(ticks[0].label == "1.00000005 s");
  CHECK(ticks[1].label == "1.0000001 s");
}

TEST_CASE("control characters reach neither a terminal nor JSON") {
  CHECK(printable("a\x1b[2J\xc2\x9b\xe2\x80\xae\xe2\x80\xac é…") == R"(a\u001b[2J\u009b\u202e\u202c é…)");
  CHECK(toJson("\"\\\n\x7f") == R"("\"\\\u000a\u007f")");
}

} // namespace
} // namespace flamelet
