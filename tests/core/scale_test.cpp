// What keeps the cost of large and extreme files down, against the plain way to the same result.
#include "layout/chart_layout.h"
#include "layout/timeline_layout.h"
#include "profile_text.h"
#include "query/inverted_tree.h"
#include "query/run_search.h"
#include "source/line_costs.h"

namespace flamelet {
namespace {

// Samples in time order whose stack drifts, on two threads, with pauses, and deeper than a word has bits.
std::string driftingPerf(Dice& dice, int threads) {
  std::string text;
  std::vector<uint32_t> stack;
  double time = 1;
  for (int sample = 0; sample < 1500; ++sample) {
    if (dice.below(3) == 0) stack.resize(stack.size() - dice.below(std::min<size_t>(stack.size(), 5) + 1));
    while (stack.empty() || (stack.size() < 80 && dice.below(2) == 0)) stack.push_back(dice.below(4));
    time += dice.below(400) == 0 ? 2 : 0.001;
    text += concat("app ", 1 + (sample * threads / 1500), ' ', fixedText(time, 6), ": 1000000 cpu-clock:\n");
    for (const uint32_t frame : stack | std::views::reverse) text += concat("\t1 f", frame, " (/x)\n");
    text += '\n';
  }
  return text;
}

// Every run as a node of its own, found by comparing each sample's stack with the one before.
struct StoredRuns {
  Column<NodeId, NodeId> parent{1};
  Column<NodeId, NodeId> call{1};
  Column<NodeId, Interval> time;
  Column<NodeId, double> total{1};

  StoredRuns(const CallRuns& runs, const CallTree& tree) : time(1, runs.whole()) {
    std::vector<NodeId> open;
    for (size_t step = 0; step < runs.stepCount(); ++step) {
      std::vector<NodeId> calls = {runs.leafAt(step)};
      while (calls.front() != kRoot<NodeId>) calls.insert(calls.begin(), tree.parent[calls.front()]);
      size_t kept = 0;
      while (kept < std::min(open.size(), calls.size()) && call[open[kept]] == calls[kept]) ++kept;
      if (step > 0 && runs.timeAt(step).from - runs.timeAt(step - 1).to > 1'000'000'000) kept = 1;
      open.resize(step == runs.laneOf(step).first ? 0 : kept);
      while (open.size() < calls.size()) {
        call.add(calls[open.size()]);
        time.add(open.empty() ? runs.whole() : runs.timeAt(step));
        total.add(0);
        open.push_back(parent.add(open.empty() ? kRoot<NodeId> : open.back()));
      }
      for (const NodeId node : open) total[node] += runs.valueAt(step);
      for (const NodeId node : open | std::views::drop(1)) time[node].to = runs.timeAt(step).to;
    }
  }
};

std::string showBoxes(const std::vector<Box>& boxes, const std::predicate<Box> auto& isHit) {
  std::string text;
  for (const Box& box : boxes) {
    text += concat(box.place.row, ' ', exactText(box.place.from), ' ', exactText(box.place.to), ' ',
                   indexOf(box.nodes.front()), ' ', indexOf(box.nodes.back()), isHit(box) ? " hit\n" : "\n");
  }
  return text;
}

TEST_CASE("a flame chart that searches its samples has the boxes and hits of one that stores every run") {
  for (const int threads : {1, 2}) {
    Dice dice(threads);
    const Profile profile = profileOf(driftingPerf(dice, threads));
    const QueryResult result = orFail(runQuery(profile, {}, compileWithStdRegex));
    const TimeAxis axis(profile, std::nullopt);
    const CallRuns runs(&result, axis, axis.whole());
    const StoredRuns stored(runs, result.tree);
    ChartLayout searched(&runs);
    TimelineLayout plain(stored.parent, stored.time);
    REQUIRE(searched.rowCount() == plain.rowCount());
    REQUIRE(searched.rowCount() > 64);

    Column<NodeId, uint8_t> isHit(1);
    while (isHit.size() < result.tree.parent.size()) isHit.add(dice.below(30) == 0 ? 1 : 0);
    const RunHits hits(&runs, result.tree.parent, isHit);
    uint32_t count = 0;
    for (const NodeId node : parentsFirst(stored.parent)) {
      const CallRuns::Run run = runs.runOf(node);
      REQUIRE(runs.callOf(run) == stored.call[node]);
      REQUIRE(runs.totalOf(run) == stored.total[node]);
      REQUIRE(std::ranges::equal(searched.childrenOf(node), plain.childrenOf(node)));
      if (isHit[stored.call[node]] != 0) REQUIRE(runs.nodeOf(hits.at(count++)) == node);
    }
    CHECK(hits.count() == count);

    for (int round = 0; round < 30; ++round) {
      const double from = round == 0 ? 0 : dice.below(900) / 1000.0;
      const Viewport viewport{
          .from = from, .to = from + ((1 - from) / (1 + (round * round))), .pixels = 50.0 + dice.below(900)};
      CHECK(showBoxes(searched.boxesIn(viewport), [&](const Box& box) {
              return hits.anyOf(runs.runOf(box.nodes.front()), runs.runOf(box.nodes.back()));
            }) == showBoxes(plain.boxesIn(viewport), [&](const Box& box) {
              return std::ranges::any_of(box.nodes, [&](NodeId node) { return isHit[stored.call[node]] != 0; });
            }));
      CHECK(searched.deepestCovering(viewport.from, viewport.to) == plain.deepestCovering(viewport.from, viewport.to));
    }
  }
}

std::string showInverted(const CallTree& upright, uint32_t patience) {
  InvertedTree tree(&upright, patience);
  std::string text;
  for (size_t index = 0; index < tree.nodes().parent.size(); ++index) {
    const auto node = idAt<NodeId>(index);
    const size_t children = tree.childrenOf(node).size();
    const CallNodes& nodes = tree.nodes();
    text += concat(indexOf(nodes.parent[node]), ' ', indexOf(nodes.group[node]), ' ', exactText(nodes.total[node]), ' ',
                   static_cast<int>(nodes.kind[node]), ' ', children, '\n');
  }
  return text;
}

TEST_CASE("an inverted tree is the same whenever its stacks come to be sorted whole") {
  Dice dice(4);
  std::string text = randomFolded(dice, 200);
  std::string recursion = "main";
  for (int depth = 0; depth < 150; ++depth) text += (recursion += depth % 3 == 0 ? ";f" : ";g_[k]") + " 2\n";
  const Analysed analysed(text);
  const std::string plain = showInverted(analysed.tree, UINT32_MAX);
  for (const uint32_t patience : {0, 1, 4}) CHECK(showInverted(analysed.tree, patience) == plain);
}

TEST_CASE("under recursion, a sample counts once for each line and each callee") {
  const Analysed analysed("f (a.py:1);f (a.py:2);f (a.py:1);g (a.py:9) 3\nf (a.py:1);f (a.py:2) 4\nf (a.py:7) 0\n");
  const QueryResult result = orFail(runQuery(analysed.profile, {}, compileWithStdRegex));
  const GroupId function = result.grouping.find("f (a.py)");
  std::string text;
  for (const LineCost& line : costByLine(analysed.profile, result.stacks, result.metric.values, function))
    text += concat(line.source.line, ' ', exactText(line.self), '/', exactText(line.total), ", ");
  CHECK(text == "1 0/7, 2 4/7, ");
  LineCosts costs = lineCostsOf(analysed.profile, result.stacks, result.metric.values, function);
  CHECK(costs.lines.size() == 2);
  CHECK(costs.lines[1].total == 7);
  CHECK(costs.lines[1].calls[function] == 7);
  CHECK(costs.lines[1].calls[result.grouping.find("g (a.py)")] == 3);
  CHECK(costs.lines[2].calls[function] == 3);
}

TEST_CASE("a long text export comes in parts that make up the whole") {
  std::string text;
  for (int line = 0; line < 9000; ++line)
    text += concat("main;", std::string(60, 'f'), line, ";a;b;c;d;e;f;g;h;i;j;k;l 1\n");
  const auto session = sessionOf(text);
  for (const ExportKind kind : {ExportKind::Folded, ExportKind::Speedscope, ExportKind::Csv}) {
    std::string spilled;
    const std::string rest =
        orFail(session->exportAs(kind, "{}", {}, [&](std::string_view part) { spilled += part; })).bytes;
    CHECK(rest.size() < spilled.size());
    CHECK((spilled + rest == orFail(session->exportAs(kind, "{}", {})).bytes));
  }
}

std::string spanWithTags(std::string_view tags) {
  return concat(R"([{"traceId":"a","id":"1","name":"x","timestamp":1,"duration":9,"tags":{)", tags, "}}]");
}

TEST_CASE("a card cuts a huge value and a huge list, and both can be had whole") {
  const std::string value(300'000, 'v');
  std::string tags = concat(R"("long":")", value, '"');
  for (int key = 0; key < 3000; ++key) tags += concat(",\"k", key, R"(":"v")");
  const auto session = sessionOf(spanWithTags(tags));
  const std::string applied = orFail(applyState(*session, R"({"view":"time","selection":{"frame":["1"]}})"));
  CHECK(applied.size() < 50'000);
  CHECK(applied.contains(R"(…","whole":{"index":0,"size":"293 KiB"})"));
  CHECK((answerOf(*session, "wholeText", 0) == toJson(value)));
  CHECK(applied.contains(R"("label":"k997")"));
  CHECK(answerOf(*session, "wholeText", 1).starts_with(R"("Attributes\u000a  k998: v)"));
  CHECK(answerOf(*session, "wholeText", 1).contains("k2999: v"));
}

TEST_CASE("labels come in pages of keys, and every key is on one") {
  std::string spans;
  for (int id = 1; id <= 120; ++id)
    spans += concat(R"({"traceId":"a","id":")", id, R"(","name":"x","timestamp":)", 10 * id,
                    R"(,"duration":9,"tags":{"zone":"z","id.)", id, "\":\"v\"}}\n");
  const auto session = sessionOf(spans);
  orFail(applyState(*session, R"({"view":"labels"})"));
  std::string all;
  for (const int first : {0, 50, 100}) all += answerOf(*session, "labels", "", first);
  for (int id = 1; id <= 120; ++id) CHECK(all.contains(concat(R"("key":"id.)", id, '"')));
  const std::string first = answerOf(*session, "labels", "", 0);
  CHECK(first.contains(R"("key":"zone")"));
  CHECK(first.contains(R"("previous":null,"following":50)"));
  CHECK(answerOf(*session, "labels", "", 5000) == answerOf(*session, "labels", "", 100));
  CHECK(answerOf(*session, "labels", "ID.77", 0).ends_with(R"("paging":null})"));
}

} // namespace
} // namespace flamelet
