#include "findings/trace_findings.h"
#include "trace_text.h"

namespace flamelet {
namespace {

std::string showExecution(std::string_view outline) {
  AnalysedTrace trace(otlpOf(outline));
  const ExecutionTime& execution = trace.analysis.execution();
  return trace.show([&](NodeId node) { return execution.ns[node]; }) +
         (execution.idleNs == 0 ? "" : concat(", idle ", execution.idleNs));
}

std::string showCritical(std::string_view outline) {
  AnalysedTrace trace(otlpOf(outline));
  const CriticalPath& path = trace.analysis.critical();
  return trace.show([&](NodeId node) { return path.ns[node]; });
}

TEST_CASE("a child that ends after its parent keeps its whole duration") {
  CHECK(showExecution("a|parent|0|30\n b|child|20|50") == "parent 20, child 30");
}

TEST_CASE("the gap before a child that starts after its parent has ended goes to the parent, as a gap") {
  CHECK(showExecution("a|parent|0|10\n b|child|30|50") == "parent 30, child 20");
  AnalysedTrace trace(otlpOf("a|parent|0|10\n b|child|30|50"));
  CHECK(trace.analysis.execution().gapNs[NodeId{1}] == 20);
}

TEST_CASE("overlapping siblings take half of the overlap each") {
  CHECK(showExecution("a|parent|0|100\n b|one|10|60\n b|two|40|90") == "parent 20, one 40, two 40");
}

TEST_CASE("sequential children keep their durations, and the parent has the rest") {
  CHECK(showExecution("a|parent|0|100\n b|one|10|30\n b|two|30|45\n b|three|50|90") ==
        "parent 25, one 20, two 15, three 40");
}

TEST_CASE("a moment is shared among all the running leaves alike, not level by level") {
  CHECK(showExecution("s|r|0|120\n s|a|0|120\n s|b|0|120\n  s|b1|0|120\n  s|b2|0|120") ==
        "r 0, a 40, b 0, b1 40, b2 40");
}

TEST_CASE("a gap is idle where the next span has no parent that has begun") {
  CHECK(showExecution("a|one|0|10\na|two|30|40") == "one 10, two 10, idle 20");
  CHECK(showExecution("a|one|0|10\na|late|35|40\n b|early|30|35") == "one 10, late 5, early 5, idle 20");
  CHECK(showExecution("a|one|0|10\n a|untimed|-|-\n  a|next|30|40") == "one 10, untimed 0, next 10, idle 20");
}

TEST_CASE("of spans that end a gap together, the first in the file decides") {
  CHECK(showExecution("a|r|0|10\n a|p|0|10\n  a|x|30|40\n a|y|30|40") == "r 0, p 30, x 5, y 5");
  CHECK(showExecution("a|r|0|10\n a|y|30|40\n a|p|0|10\n  a|x|30|40") == "r 20, p 10, x 5, y 5");
}

TEST_CASE("a span that never shares has a whole number, however many fractions came before") {
  CHECK(
      showExecution("a|r|0|1000000000107\n a|x|0|100\n a|y|0|100\n a|z|0|100").starts_with("r 1000000000007, x 33.33"));
}

TEST_CASE("the critical path takes the child that ends last, and then those before it") {
  CHECK(showCritical("a|r|0|100\n a|first|10|40\n a|beside|20|70\n a|last|50|90\n  a|inner|60|70") ==
        "r 30, first 30, beside 0, last 30, inner 10");
  CHECK(showCritical("a|r|0|100\n a|one|0|50\n a|two|50|100") == "r 0, one 50, two 50");
}

TEST_CASE("the critical path clips children, leaves out consumers, and is of the longest root") {
  CHECK(showCritical("a|r|10|100\n a|early|0|20\n a|late|90|150\n a|outside|120|130") ==
        "r 70, early 10, late 10, outside 0");
  CHECK(showCritical("a|send|0|100|producer\n b|receive|10|90|consumer") == "send 100, receive 0");
  CHECK(showCritical("a|short|0|10\na|long|5|50") == "short 0, long 45");
}

struct ModelSpan {
  int parent = -1;
  int start = -1; // none
  int end = -1;
  int kind = 0;
};

// The rules as they are written, a nanosecond at a time.
struct BruteForce {
  explicit BruteForce(std::vector<ModelSpan> all)
      : spans(std::move(all)), execution(spans.size()), gap(spans.size()), critical(spans.size()) {
    for (const ModelSpan& span : spans) {
      if (span.start < 0) continue;
      first = std::min(first, span.start);
      last = std::max(last, span.end);
    }
    for (int now = first; now < last; ++now) shareOut(now);
    for (int index = 0; index < std::ssize(spans); ++index) {
      if (spans[index].parent < 0 && (root < 0 || lengthOf(index) > lengthOf(root))) root = index;
    }
    if (lengthOf(root) > 0) walk(root, spans[root].start, spans[root].end);
  }

  int lengthOf(int index) const { return spans[index].start < 0 ? -1 : spans[index].end - spans[index].start; }

  void shareOut(int now) {
    const auto runs = [&](const ModelSpan& span) { return span.start >= 0 && span.start <= now && now < span.end; };
    std::vector<int> leaves;
    int next = -1;
    for (int index = 0; index < std::ssize(spans); ++index) {
      const auto isRunningChild = [&](const ModelSpan& other) { return other.parent == index && runs(other); };
      if (runs(spans[index]) && std::ranges::none_of(spans, isRunningChild)) leaves.push_back(index);
      if (spans[index].start > now && (next < 0 || spans[index].start < spans[next].start)) next = index;
    }
    for (const int leaf : leaves) execution[leaf] += 1.0 / static_cast<double>(leaves.size());
    if (!leaves.empty()) return;
    const int parent = spans[next].parent;
    if (parent >= 0 && spans[parent].start >= 0 && spans[parent].start <= now) {
      ++execution[parent];
      ++gap[parent];
    } else {
      ++idle;
    }
  }

  void walk(int parent, int from, int to) { // NOLINT(misc-no-recursion)
    for (int cursor = to; cursor > from;) {
      int chosen = -1;
      const auto rank = [&](int child) { return std::pair(std::max(spans[child].start, from), spans[child].start); };
      for (int child = 0; child < std::ssize(spans); ++child) {
        const ModelSpan& span = spans[child];
        if (span.parent != parent || span.start < 0 || (spans[parent].kind == 4 && span.kind == 5)) continue;
        if (std::min(span.end, to) == cursor && span.start < cursor && (chosen < 0 || rank(child) < rank(chosen)))
          chosen = child;
      }
      if (chosen < 0) {
        ++critical[parent];
        --cursor;
      } else {
        walk(chosen, rank(chosen).first, cursor);
        cursor = rank(chosen).first;
      }
    }
  }

  std::vector<ModelSpan> spans;
  std::vector<double> execution;
  std::vector<int64_t> gap;
  std::vector<int64_t> critical;
  int idle = 0;
  int first = INT32_MAX;
  int last = 0;
  int root = -1;
};

// In any order in the file, with several roots, no times, no length, and children anywhere.
std::vector<ModelSpan> randomSpans(Dice& dice) {
  const size_t count = 1 + dice.below(25);
  std::vector<int> places(count);
  for (size_t index = 0; index < count; ++index) {
    places[index] = static_cast<int>(index);
    std::swap(places[index], places[dice.below(index + 1)]);
  }
  std::vector<ModelSpan> spans(count);
  const uint32_t longest = dice.below(2) == 0 ? 8 : 60;
  for (size_t index = 0; index < count; ++index) {
    ModelSpan& span = spans[places[index]];
    if (index > 0 && dice.below(10) > 0) span.parent = places[dice.below(index)];
    span.kind = static_cast<int>(dice.below(6));
    if (dice.below(12) == 0) continue;
    span.start = static_cast<int>(dice.below(index == 0 ? 10 : 80));
    span.end = span.start + static_cast<int>(dice.below(index == 0 ? 2 * longest : longest));
  }
  return spans;
}

TEST_CASE("random traces agree with a brute-force model, and add up") {
  Dice dice(7);
  for (int round = 0; round < 400; ++round) {
    CAPTURE(round);
    const BruteForce model(randomSpans(dice));
    std::vector<std::string> lines;
    lines.reserve(model.spans.size());
    for (const auto& [parent, start, end, kind] : model.spans)
      lines.push_back(spanText(lines.size() + 1, parent + 1, "s", start < 0 ? -kEpoch : start,
                               start < 0 ? -kEpoch : end, concat(R"(,"kind":)", kind)));
    AnalysedTrace trace(requestText(lines));
    const ExecutionTime& execution = trace.analysis.execution();
    auto executed = static_cast<double>(execution.idleNs);
    int64_t awaited = 0;
    for (const NodeId node : parentsFirst(trace.analysis.tree().parent)) {
      const uint32_t index = indexOf(trace.analysis.tree().span[node]);
      REQUIRE(execution.ns[node] == doctest::Approx(model.execution[index]).epsilon(1e-12));
      REQUIRE(execution.gapNs[node] == model.gap[index]);
      REQUIRE(trace.analysis.critical().ns[node] == model.critical[index]);
      executed += execution.ns[node];
      awaited += trace.analysis.critical().ns[node];
    }
    REQUIRE(execution.idleNs == model.idle);
    REQUIRE(executed == doctest::Approx(std::max(model.last - model.first, 0)).epsilon(1e-12));
    REQUIRE(awaited == std::max(model.lengthOf(model.root), 0));
  }
}

TEST_CASE("a chain of 50,000 spans needs no recursion") {
  std::vector<std::string> spans;
  spans.reserve(50'000);
  for (int64_t depth = 0; depth < 50'000; ++depth)
    spans.push_back(spanText(depth + 1, depth, "s", depth, 100'000 - depth));
  const std::string report = orFail(sessionOf(requestText(spans))->runCommand("top", R"({"metric":"critical"})", {}));
  CHECK(report.contains(R"("functions":[{"name":"api: s","self":100000,"total":100000}])"));
}

TEST_CASE("skew is a child that starts before its parent in another service, and is corrected only on request") {
  const std::string text =
      otlpOf("a|r|100|200\n a|call|110|190\n  b|serve|20|80\n   b|work|30|40\n a|eager|90|95\n c|late|300|310");
  const AnalysedTrace recorded(text);
  const AnalysedTrace corrected(text, Clocks::Corrected);
  CHECK(recorded.analysis.summary().skewed == 1);
  CHECK(recorded.show([&](NodeId node) { return recorded.analysis.tree().times[node].from; }) ==
        "r 80, eager 70, call 90, serve 0, work 10, late 280");
  CHECK(corrected.show([&](NodeId node) { return corrected.analysis.tree().times[node].from; }) ==
        "r 10, eager 0, call 20, serve 30, work 40, late 210");
  CHECK(corrected.analysis.summary().durationNs == 220);
}

TEST_CASE("a child of a shared id goes under the server in its service, though their endpoints differ") {
  const AnalysedTrace trace(
      R"([{"traceId":"1","id":"a","kind":"CLIENT","name":"call","localEndpoint":{"serviceName":"web"}},
    {"traceId":"1","id":"a","kind":"SERVER","shared":true,"name":"serve","localEndpoint":{"serviceName":"api","port":80}},
    {"traceId":"1","id":"b","parentId":"a","name":"query","localEndpoint":{"serviceName":"api"}}])");
  CHECK(trace.show([&](NodeId node) { return indexOf(trace.analysis.tree().parent[node]); }) ==
        "call 0, serve 1, query 2");
}

std::string showTraceFindings(std::string_view text) {
  AnalysedTrace trace(text);
  std::string shown;
  for (const Finding& finding : findingsOfTrace(trace.analysis)) shown += finding.title + '\n';
  return shown;
}

TEST_CASE("a plain trace has one finding") {
  CHECK(showTraceFindings(otlpOf("a|r|0|100\n a|work|10|90")) == "a: work holds the most time: 80 ns, 80.0%\n");
}

TEST_CASE("the deepest error, skew and missing parents are found") {
  const std::string shown =
      showTraceFindings(otlpOf("a|r|10|100|error\n b|call|5|90|error\n  b|cause|20|30|error\n a|fine|30|40") +
                        requestText({spanText(50, 99, "lost", 40, 50)}));
  CHECK(shown.starts_with(
      "Clock skew: b: call starts 5 ns before its parent\nThe parent of api: lost is missing\nb: cause failed\n"));
}

TEST_CASE("a gap is called a gap, and is not counted as the most work") {
  CHECK(showTraceFindings(otlpOf("a|send|0|10\n b|receive|80|100")) ==
        "b: receive holds the most time: 20 ns, 20.0%\nThe request waited longest for a: send: 10 ns\n"
        "Of the services, b does the most work: 20 ns, 20.0%\nA gap after a: send: 70 ns, 70.0%\nBackground work after "
        "the "
        "root has ended: 90 ns, 90.0%\n");
}

TEST_CASE("calls are N+1 when they follow one another, whatever their ids, and not when they run side by side") {
  const auto callsEvery = [](int step) {
    std::string outline = "a|r|0|100\n";
    for (int call = 0; call < 6; ++call)
      outline += concat(" db|GET /items/", call, '|', call * step, '|', (call * step) + 10, '\n');
    return showTraceFindings(otlpOf(outline));
  };
  CHECK(callsEvery(10).contains("db: GET /items/{id} is called 6 times in a row (N+1)"));
  CHECK_FALSE(callsEvery(5).contains("N+1"));
  std::string different = "a|r|0|100\n";
  for (int call = 0; call < 6; ++call)
    different += concat(" a|GET|", 10 * call, '|', (10 * call) + 9, "|url.full=https://api.example/",
                        static_cast<char>('p' + call), '\n');
  CHECK_FALSE(showTraceFindings(otlpOf(different)).contains("N+1"));
}

} // namespace
} // namespace flamelet
