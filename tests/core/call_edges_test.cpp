#include "files.h"
#include "profile_text.h"

#include <map>
#include <set>

namespace flamelet::call_edges {
namespace {

using Costs = std::map<std::string, std::pair<double, double>>; // self and total, by name

Costs costsIn(std::string_view bytes) {
  const Analysed analysed(bytes);
  Costs costs;
  for (const FunctionRow& row : functionTable(analysed.tree, analysed.grouping))
    costs[std::string(analysed.grouping.names[row.group])] = {row.self, row.total};
  return costs;
}

// Adds up stacks into what callgrind would record of them.
struct Edges {
  void add(const std::vector<std::string>& stack, uint32_t value) {
    for (size_t depth = 1; depth < stack.size(); ++depth) calls[{stack[depth - 1], stack[depth]}] += value;
    costs[stack.back()].first += value;
    for (const std::string& name : std::set(stack.begin(), stack.end())) costs[name].second += value;
  }

  std::string text() const {
    std::string lines = "events: Ir\n";
    for (const auto& [name, cost] : costs) lines += concat("fn=", name, "\n1 ", exactText(cost.first), '\n');
    for (const auto& [call, value] : calls)
      lines += concat("fn=", call.first, "\ncfn=", call.second, "\ncalls=1 1\n2 ", value, '\n');
    return lines;
  }

  Costs costs;
  std::map<std::pair<std::string, std::string>, uint64_t> calls;
};

TEST_CASE("a function's callees are shared among its callers in proportion") {
  Edges edges;
  edges.add({"a", "f", "x"}, 300);
  edges.add({"b", "f"}, 100);
  CHECK(showSamples(profileOf(edges.text())).starts_with("b > f = 25 0\na > f = 75 0\nb > f > x = 75 "));
  CHECK(costsIn(edges.text()) == edges.costs);
}

TEST_CASE("self values are exact in any graph, and so are the totals of functions in no cycle") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    Edges edges;
    for (int sample = 0; sample < 40; ++sample) {
      // Functions named `c…` and `d…` call each other in any order, and the others only later ones.
      std::vector<std::string> stack;
      for (const char layer : std::string_view("abcccbdddz")) {
        if (dice.below(3) > 0)
          stack.push_back(concat(layer, layer == 'b' && stack.size() > 1 ? "x" : "", dice.below(3)));
        if (layer == 'b' && stack.size() < 2) stack.resize(2, "a9");
      }
      edges.add(stack, 1 + (dice.below(1000) * dice.below(2) * 1000));
    }
    INFO(seed);
    for (const auto& [name, cost] : costsIn(edges.text())) {
      INFO(name);
      CHECK(cost.first == edges.costs[name].first);
      if (name.front() == 'z' || isOneOf(name, {"a0", "a1", "a2"})) CHECK(cost.second == edges.costs[name].second);
    }
  }
}

TEST_CASE("a cycle that is entered at two functions gives each caller its recorded cost, and a warning") {
  Edges edges;
  edges.add({"x", "even", "odd"}, 10);
  edges.add({"x", "even"}, 500);
  edges.add({"y", "odd", "even"}, 400);
  Costs costs = costsIn(edges.text());
  CHECK(costs["x"].second == 510);
  CHECK(costs["y"].second == 400);
  CHECK(costs["even"].first == 900);
  CHECK(showWarnings(load(edges.text()).warnings) == "call-cycles 2");
}

TEST_CASE("a graph with 2^60 paths gives a small tree with exact totals") {
  Edges edges;
  for (int first = 0; first < 4; ++first) {
    std::vector<std::string> stack;
    stack.reserve(60);
    for (int level = 0; level < 60; ++level)
      stack.push_back(concat('f', level, '_', level % 2 == 0 ? first / 2 : first % 2));
    edges.add(stack, 1'000'000'007);
  }
  CHECK(profileOf(edges.text()).stacks.parent.size() < 500'000);
  CHECK(costsIn(edges.text()) == edges.costs);
}

TEST_CASE("callgrind's numbered names, relative positions, inlined files and call counts are read") {
  const Profile profile = profileOf(seedOf("callgrind/seed-cycle"));
  CHECK(showMetrics(profile) == "*Ir (count), Dr (count), calls (count)");
  CHECK(profile.metrics[0].isTreeEstimated);
  CHECK(costsIn(seedOf("callgrind/seed-cycle"))["main"] == std::pair(5.0, 95.0));
  const auto session = sessionOf(seedOf("callgrind/seed-cycle"));
  CHECK(orFail(session->runCommand("top", R"({"metric":"calls"})", {})).contains(R"("name":"odd","self":3)"));
  const std::string tree = orFail(session->runCommand("tree", R"({"selection":{"function":"main"}})", {}));
  CHECK(tree.contains(R"("name":"a.c:3")"));
  CHECK(tree.contains(R"("name":"a.c:4")"));
  CHECK(tree.contains(R"("arePathsEstimated":true)"));
}

TEST_CASE("a recursion level is the same function, and namesakes in two files are two") {
  CHECK(costsIn("events: Ir\nfn=f\n1 2\ncfn=f'2\ncalls=1 1\n1 5\nfn=f'2\n1 5\n") == Costs{{"f", {7, 7}}});
  const Profile profile =
      profileOf("events: Ir\nfl=a.py\nfn=(1) run\n1 2\ncfl=b.py\ncfn=(1)\ncalls=1 1\n1 5\nfl=b.py\nfn=(1)\n1 5\n");
  CHECK(showSamples(profile) == "run = 2 0\nrun > run = 5 0\nrun > run = 0 1\n");
}

TEST_CASE("Xdebug's units are converted, and costs that nearly add up make no false roots") {
  CHECK(showRead(seedOf("callgrind/seed-xdebug")) == "{main} = 500 0 0\n{main} > php::md5 = 1590 64 1\n");
}

TEST_CASE("what Xdebug records after the script's end is not charged to an earlier caller") {
  Costs costs = costsIn("creator: xdebug 3\nevents: Time_(10ns)\nfn=flush\n1 2\nfn=save\n1 1\ncfn=flush\ncalls=1 0\n1 "
                        "2\nfn=flush\n1 900\nsummary: 903\n");
  CHECK(costs["save"].second == 30);
  CHECK(costs["flush"].second == 9020);
}

TEST_CASE("callgrind's callers in a name are no part of it, and its system times have a unit") {
  const std::string text = "creator: callgrind-3\nevent: sysTime : sysTime (elapsed ns)\nevents: Ir "
                           "sysTime\nfn=f'a'main\n1 2\nfn=f'2'b\n1 3\nfn=<&'a T>::g'b\n1 1\n";
  CHECK(costsIn(text) == Costs{{"f", {5, 5}}, {"<&'a T>::g", {1, 1}}});
  CHECK(showMetrics(profileOf(text)) == "*Ir (count), sysTime (ns)");
}

TEST_CASE("cachegrind has no calls, so nothing is estimated") {
  const std::string text = "desc: I1 cache: 1\ncmd: app\nevents: Ir D1mr\nfl=a.c\nfn=main\n3 7 .\n4 2\nsummary: 9 0\n";
  CHECK(showRead(text) == "main = 7 0\nmain = 2 0\n");
  CHECK_FALSE(profileOf(text).metrics[0].isTreeEstimated);
  CHECK(showWarnings(load(text.substr(0, text.find("summary"))).warnings) == "truncated 1");
  CHECK(showWarnings(load(text + "4 x\n5 1\nsummary: 2 0\n").warnings) == "skipped-lines 1, wrong-total 1");
  CHECK(refusalOf("events: Ir\nfn=(4)\n") == Contains("line 2 uses the name \"(4)\""));
}

TEST_CASE("pstats gives exact self values and calls, and refuses what is no plain data") {
  const std::string bytes = seedOf("pstats/seed-cycle");
  Costs costs = costsIn(bytes);
  CHECK(costs["<module>"] == std::pair(0.5e9, 4e9));
  CHECK(costs["even"] == std::pair(1e9, 3.5e9));
  CHECK(costs["<built-in method builtins.sum>"] == std::pair(1e9, 1e9));
  CHECK(orFail(sessionOf(bytes)->runCommand("top", R"({"metric":"calls"})", {})).contains(R"("name":"even","self":3)"));
  CHECK(refusalOf(bytes.substr(0, bytes.size() - 1)) == Contains("cut short"));
  CHECK(refusalOf(bytes + bytes) == Contains("several files"));
  CHECK(refusalOf("{)\3c") == Contains("compiled code"));
  CHECK(refusalOf("{)\3N") == Contains("type 0x4e"));
}

TEST_CASE("the screen, the findings and the exports say that paths are estimated") {
  const std::string bytes = seedOf("pstats/seed-cycle");
  const auto session = sessionOf(orFail(sessionOf(bytes)->exportAs(ExportKind::Snapshot, "{}", {})).bytes);
  CHECK(orFail(applyState(*session, "{}")).contains("Paths are estimated"));
  CHECK(orFail(session->runCommand("findings", "{}", {})).contains("estimated-paths"));
  CHECK(orFail(session->exportAs(ExportKind::Svg, "{}", {})).bytes.contains("paths estimated"));
  for (const ExportKind kind : {ExportKind::Folded, ExportKind::Pprof, ExportKind::Speedscope})
    CHECK(orFail(session->exportAs(kind, "{}", {})).loss.contains("estimated"));
  CHECK_FALSE(orFail(applyState(*sessionOf("a;b 1\n"), "{}")).contains("estimated"));
}

TEST_CASE("stackprof gives stacks with lines and times if it has them, and else edges") {
  const Profile raw = profileOf(seedOf("stackprof/seed-raw"));
  CHECK(showSamples(raw) == "<main> > Object#slug = 1 1000000\n<main> > Object#slug = 1 1000000\n<main> = 1 1000000\n");
  CHECK(showTimes(raw, 1000) == "0-1000 1000-1990 1990-3000");
  CHECK(raw.frames[raw.stacks.frame[raw.samples.stack[SampleId{2}]]].line == 3);
  CHECK(showWarnings(load(seedOf("stackprof/seed-raw")).warnings) == "missed-samples 1");
  CHECK(showWarnings(load(R"({"mode":"object","gc_samples":0,"missed_samples":9,"frames":{}})").warnings).empty());
  const Profile edges = profileOf(seedOf("stackprof/seed-edges"));
  CHECK(showMetrics(edges) == "*samples (count)");
  CHECK(showSamples(edges) == "<main> = 1\n<main> > Object#slug = 2\n");
  CHECK(edges.metrics[0].isTreeEstimated);
  CHECK(refusalOf(R"({"gc_samples":0,"frames":{},"raw":[1,5,1]})") == Contains("frame 5 is used but not defined"));
}

} // namespace
} // namespace flamelet::call_edges
