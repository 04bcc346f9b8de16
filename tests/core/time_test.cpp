#include "merge/merge.h"
#include "profile_text.h"
#include "query/call_runs.h"

namespace flamelet {
namespace {

// Ten milliseconds a sample, and a space for each that the thread was off the CPU.
std::string perfThread(int thread, std::string_view leaves) {
  std::string text;
  for (size_t tick = 0; tick < leaves.size(); ++tick) {
    if (leaves[tick] == ' ') continue;
    text += concat("app ", thread, ' ', fixedText(7 + (0.01 * static_cast<double>(tick)), 6),
                   ": 10000000 cpu-clock:\n\t1 ", leaves[tick], " (/x)\n\t2 main (/x)\n\n");
  }
  return text;
}

// Each run below the lanes, as `name from-to total`, in milliseconds.
std::string showRuns(std::string_view bytes, std::string_view state) {
  const Profile profile = profileOf(bytes);
  const QueryResult analysis = orFail(runQuery(profile, orFail(parseViewState(state)).query, compileWithStdRegex));
  const TimeAxis axis(profile, std::nullopt);
  const CallRuns runs(&analysis, axis, axis.whole());
  std::string text;
  for (size_t step = 0; step < runs.stepCount(); ++step) {
    for (CallRuns::Run run{step, runs.continuedAt(step)}; run.level < runs.levelsAt(step); ++run.level) {
      const std::string_view name = analysis.grouping.names[analysis.tree.group[runs.callOf(run)]];
      text += name.empty()
                  ? concat('[', runs.laneOf(step).name, "] ")
                  : concat(name, ' ', runs.timeOf(run).from / 1'000'000, '-', runs.timeOf(run).to / 1'000'000, ", ");
    }
  }
  return text;
}

std::string topIn(std::string_view bytes, std::string_view state) {
  const Profile profile = profileOf(bytes);
  const QueryResult analysis = orFail(runQuery(profile, orFail(parseViewState(state)).query, compileWithStdRegex));
  std::string text;
  for (const FunctionRow& row : functionTable(analysis.tree, analysis.grouping))
    text += concat(analysis.grouping.names[row.group], ' ', exactText(row.total), '\n');
  return text;
}

TEST_CASE("a flame chart joins neighbouring samples, thread by thread, and leaves a gap where a thread did not run") {
  const std::string text = perfThread(1, "b") + perfThread(2, "aab  b");
  CHECK(showRuns(text, "{}") == "[app 2] main 0-30, a 0-20, b 20-30, main 50-60, b 50-60, [app 1] main 0-10, b 0-10, ");
  CHECK(showRuns(text, R"({"transforms":[{"kind":"focus","function":"a"}]})") == "[app 2] a 0-20, ");
}

TEST_CASE("a tick is in the range that it starts in, so neighbouring ranges add up") {
  const std::string text = perfThread(1, "aabb");
  CHECK(topIn(text, R"({"metric":"cpu-clock samples","range":{"to":0.015}})") == "a 2\nmain 2\n");
  CHECK(topIn(text, R"({"metric":"cpu-clock samples","range":{"from":0.015}})") == "b 2\nmain 2\n");
}

TEST_CASE("a measured call is cut at the edges of a range") {
  CHECK(topIn(R"([{"ph":"X","pid":1,"name":"a","ts":100,"dur":1000}])", R"({"range":{"from":0.00025,"to":0.0005}})") ==
        "a 250\n");
}

TEST_CASE("folded lines have an order only if they come back to a stack, and their axis is the weight so far") {
  CHECK(profileOf("b 1\na 1\na 1\n").chronology == Chronology::None);
  CHECK(applyState(*sessionOf("b 1\na 1\n"), R"({"range":{"to":1}})").error().message.contains("have neither"));
  CHECK(topIn("a 4\nb 4\na 4\n", R"({"range":{"from":3,"to":10}})") == "b 4\na 3\n");
  CHECK(topIn("a 4\nb 4\na 4\n", R"({"unit":"milliseconds","range":{"from":0.003,"to":0.01}})") == "b 4\na 3\n");
}

TEST_CASE("two ranges of different lengths are compared for what changed, and not for their lengths") {
  std::string leaves;
  for (int round = 0; round < 400; ++round) leaves += round < 300 ? "abcdef" : "abcdefzzzz";
  const std::string report =
      orFail(sessionOf(perfThread(1, leaves))
                 ->runCommand("diff", R"({"compare":{"base":{"range":{"to":18}},"new":{"range":{"from":18}}}})", {}));
  CHECK(report.contains(R"("regressions":[{"name":"z","path":["main","z"],"delta":4000000000,"verdict":"more",)"));
  CHECK_FALSE(report.contains(R"("verdict":"less")"));
}

TEST_CASE("a run is named by a sample of it, and is found again under another metric") {
  const auto session = sessionOf(perfThread(1, "abba"));
  orFail(applyState(*session, R"({"view":"time"})"));
  CHECK(toJson(paneOf(*session).pick({}, 0.6, 2)).contains(R"("path":["#1","main","b"],"from":0.25,"to":0.75)"));
  CHECK(orFail(applyState(
                   *session,
                   R"({"view":"time","metric":"cpu-clock samples","search":"b","zoom":{"frame":["#2","main","b"]}})"))
            .contains(R"("zoom":{"from":0.25,"to":0.75,"row":2},"zoomedRange":{"from":0.01,"to":0.03})"));
  CHECK(answerOf(*session, "hit", 0).contains(R"("path":["#1","main","b"])"));
}

TEST_CASE("the timeline shows all times whatever the range, and when the selected function ran") {
  const auto session = sessionOf("a 1\nb 2\na 1\n");
  orFail(applyState(*session, R"({"range":{"from":3},"selection":{"function":"b"}})"));
  CHECK(
      answerOf(*session, "timeline")
          .contains(
              R"("tracks":[{"tops":[[1,0,0,1],[1,1,1,1]],"lit":[0,1,1,0],"chosen":{"from":0.75,"to":1,"text":"3 to 4"}}],"rest":{"from":0,"to":3})"));
}

TEST_CASE("times last through a snapshot and a merge, each from its own recording's start") {
  std::vector<Document> files;
  files.push_back(load(orFail(sessionOf(perfThread(1, "a a"))->exportAs(ExportKind::Snapshot, "{}", {})).bytes));
  files.push_back(load(perfThread(1, " b")));
  CHECK(showTimes(*orFail(merge(files)).content.profile, 1'000'000) == "0-10 20-30 0-10");
}

} // namespace
} // namespace flamelet
