#include "layout/navigation.h"
#include "layout/timeline_layout.h"
#include "otlp_text.h"

#include <cmath>

namespace flamelet {
namespace {

// Each row as `name from-to`, in the metric's unit.
std::string showBoxes(std::string_view folded, Order order, const Viewport& viewport = {}) {
  const Analysed analysed(folded);
  TreeLayout layout(sourceFor(&analysed.tree), &analysed.grouping.names, order);
  std::vector<Box> boxes = layout.boxesIn(viewport);
  std::ranges::sort(boxes, {}, [](const Box& box) { return std::pair(box.place.row, box.place.from); });
  const auto at = [&](double x) { return std::lround(x * analysed.tree.width[kRoot<NodeId>]); };
  std::string text;
  for (size_t index = 0; index < boxes.size(); ++index) {
    const Box& box = boxes[index];
    if (index > 0) text += box.place.row == boxes[index - 1].place.row ? ", " : "\n";
    text += concat(box.nodes.size() > 1 ? concat(box.nodes.size(), " merged")
                                        : std::string(analysed.nameOf(box.nodes.front())),
                   ' ', at(box.place.from), '-', at(box.place.to));
  }
  return text;
}

constexpr std::string_view kSmallProfile = "main;a 1\nmain;c;x 5\nmain;b 3\nmain 1\n";

TEST_CASE("left-heavy puts the widest first, and alphabetical goes by name") {
  CHECK(showBoxes(kSmallProfile, Order::LeftHeavy) == "all 0-10\nmain 0-10\nc 0-5, b 5-8, a 8-9\nx 0-5");
  CHECK(showBoxes(kSmallProfile, Order::Alphabetical) == "all 0-10\nmain 0-10\na 0-1, b 1-4, c 4-9\nx 4-9");
}

TEST_CASE("a viewport gets only the boxes in it") {
  CHECK(showBoxes(kSmallProfile, Order::LeftHeavy, {.from = 0.55, .to = 0.75, .firstRow = 2, .rows = 5}) == "b 5-8");
}

TEST_CASE("frames under a pixel merge into one box, and come apart when zoomed") {
  const std::string_view folded = "a;deep 1\nb 1\nc 996\nd 1\ne 1\n";
  CHECK(showBoxes(folded, Order::Alphabetical, {.pixels = 100}) ==
        "all 0-1000\n2 merged 0-2, c 2-998, 2 merged 998-1000");
  CHECK(showBoxes(folded, Order::Alphabetical, {.to = 0.0015, .pixels = 100}) == "all 0-1000\na 0-1, b 1-2\ndeep 0-1");
}

TEST_CASE("negative values take their size, so children still fit, and values that cancel take none") {
  CHECK(showBoxes("a;up 5\na;down -3\na;gone 2\na;gone -2\n", Order::Alphabetical) ==
        "all 0-8\na 0-8\ndown 0-3, up 3-8");
}

TEST_CASE("a hit test finds the box at a point, and nothing in a caller's self") {
  const Analysed analysed(kSmallProfile);
  TreeLayout layout(sourceFor(&analysed.tree), &analysed.grouping.names, Order::LeftHeavy);
  const auto nameAt = [&](double x, uint32_t row) {
    const std::optional<Box> box = hitTest(layout, {}, x, row);
    return box ? analysed.nameOf(box->nodes.front()) : "nothing";
  };
  CHECK(nameAt(0.4999, 2) == "c");
  CHECK(nameAt(0.5001, 2) == "b");
  CHECK(nameAt(0.95, 2) == "nothing");
  CHECK(nameAt(0.6, 3) == "nothing");
}

struct Timeline {
  Column<NodeId, NodeId> parents{1};
  Column<NodeId, Interval> times{1, {.from = 0, .to = 1000}};

  NodeId add(NodeId parent, int64_t from, int64_t to) {
    times.add({.from = from, .to = to});
    return parents.add(parent);
  }
};

TEST_CASE("spans that follow one another share a row, and one that overlaps goes below its sibling's subtree") {
  Timeline timeline;
  const NodeId root = timeline.add(kRoot<NodeId>, 0, 100);
  const NodeId first = timeline.add(root, 0, 50);
  timeline.add(first, 10, 20);
  const NodeId overlapping = timeline.add(root, 30, 60);
  const NodeId following = timeline.add(root, 50, 90);
  TimelineLayout layout(timeline.parents, timeline.times);
  CHECK(layout.placeOf(first).row == 1);
  CHECK(layout.placeOf(overlapping).row == 3);
  CHECK(layout.placeOf(following).row == 1);
}

TEST_CASE("in any trace no span hides another, each is below its parent, and each is in exactly one box") {
  Dice dice(4);
  for (int round = 0; round < 40; ++round) {
    Timeline timeline;
    for (size_t count = 1; count <= 120; ++count) {
      const int64_t from = dice.below(900);
      timeline.add(idAt<NodeId>(dice.below(round % 2 == 0 ? count : std::min<size_t>(count, 3))), from,
                   from + (dice.below(4) == 0 ? 0 : dice.below(100)));
    }
    TimelineLayout layout(timeline.parents, timeline.times);
    int faults = 0;
    for (const NodeId one : parentsFirst(timeline.parents)) {
      const NodeId parent = timeline.parents[one];
      faults += parent != kRoot<NodeId> && layout.placeOf(one).row <= layout.placeOf(parent).row ? 1 : 0;
      for (const NodeId other : idRange<NodeId>(1, indexOf(one))) {
        const Interval a = timeline.times[one];
        const Interval b = timeline.times[other];
        const bool overlap = a.from < std::max(b.to, b.from + 1) && b.from < std::max(a.to, a.from + 1);
        faults += overlap && layout.placeOf(one).row == layout.placeOf(other).row ? 1 : 0;
      }
    }
    CHECK(faults == 0);
    size_t boxed = 0;
    for (const Box& box : layout.boxesIn({.pixels = 25})) boxed += box.nodes.size();
    CHECK(boxed == 120);
  }
}

TEST_CASE("100,000 overlapping siblings get a row each, and a screen of them is a screen of boxes") {
  Timeline timeline;
  for (int sibling = 0; sibling < 100'000; ++sibling) timeline.add(kRoot<NodeId>, 0, 1000);
  TimelineLayout layout(timeline.parents, timeline.times);
  CHECK(layout.rowCount() == 100'000);
  CHECK(layout.boxesIn({.firstRow = 50'000, .rows = 40}).size() == 40);
}

TEST_CASE("hits are stepped through from left to right, callers first, and wrap around") {
  const auto session = sessionOf("main;hit b;hit c 5\nmain;hit a 1\n");
  CHECK(orFail(applyState(*session, R"({"search":"hit"})")).contains(R"("hits":3,"count":"3 hits","share":"100%")"));
  CHECK(answerOf(*session, "hit", 0).contains(R"("path":["main","hit b"])"));
  CHECK(answerOf(*session, "hit", 1).contains(R"("path":["main","hit b","hit c"])"));
  CHECK(answerOf(*session, "hit", -1).contains(R"("index":2,"ordinal":"3","path":["main","hit a"])"));
}

TEST_CASE("a hit that is too narrow to draw marks the box that stands for it") {
  const auto session = sessionOf("wide 100000\nnarrow;needle 1\n");
  orFail(applyState(*session, R"({"search":"needle"})"));
  CHECK(listOf(paneOf(*session).picture({}).marks) == std::vector<uint16_t>{0, 0, Mark::kHit});
}

TEST_CASE("the share of a search in a trace is the time that its hits cover") {
  const auto session = sessionOf(
      requestText({spanText(1, 0, "get", 0, 100), spanText(2, 1, "sql", 10, 30), spanText(3, 1, "sql", 20, 50)}));
  CHECK(orFail(applyState(*session, R"({"view":"time","search":"api: SQL"})"))
            .contains(R"("count":"2 hits","share":"40.0%")"));
}

TEST_CASE("a zoom names its frame by path, so it follows the frame when the order changes") {
  const auto session = sessionOf(kSmallProfile);
  CHECK(orFail(applyState(*session, R"({"zoom":{"frame":["main","b"]}})"))
            .contains(R"("zoom":{"from":0.5,"to":0.8,"row":2})"));
  CHECK(orFail(applyState(*session, R"({"zoom":{"frame":["main","b"]},"order":"alphabetical"})"))
            .contains(R"("zoom":{"from":0.1,"to":0.4,"row":2})"));
  CHECK(orFail(applyState(*session, R"({"zoom":{"frame":["main","c","gone","too"]}})"))
            .contains(R"("zoom":{"from":0,"to":0.5,"row":2})"));
}

TEST_CASE("a view state that cannot be shown is refused with the cause") {
  const auto session = sessionOf(kSmallProfile);
  const auto refusal = [&](std::string_view state) { return applyState(*session, state).error().message; };
  CHECK(refusal(R"({"version":2})").contains("newer version"));
  CHECK(refusal(R"({"metric":"heap"})") == "There is no metric \"heap\". This profile has: samples.");
  CHECK(refusal(R"({"order":"random"})").contains("left-heavy, alphabetical"));
  CHECK(refusal(R"({"zoom":{"from":0.5,"to":0.5}})").contains("from < to"));
  CHECK(refusal(R"({"search":7})").contains("\"search\" has the wrong type"));
}

} // namespace
} // namespace flamelet
