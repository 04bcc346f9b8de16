#include "profile_text.h"

namespace flamelet {
namespace {

std::string v8Node(int id, std::string_view name, std::string_view more, int line = 0, std::string_view url = "a.js") {
  return concat(R"({"id":)", id, R"(,"callFrame":{"functionName":")", name, R"(","url":")", url, R"(","lineNumber":)",
                line, "}", more, "}");
}

std::string v8Nodes() {
  return concat(R"("nodes":[)", v8Node(7, "(root)", R"(,"children":[3])"), ',',
                v8Node(3, "main", R"(,"children":[9],"hitCount":5)"), ',', v8Node(9, "", ""), ']');
}

TEST_CASE("a delta is the gap before its sample, and a negative one moves no later sample") {
  const Profile profile = profileOf(
      concat('{', v8Nodes(), R"(,"startTime":0,"endTime":131,"samples":[3,9,3,9],"timeDeltas":[100,20,-5,15]})"));
  CHECK(showMetrics(profile) == "*time (microseconds), samples (count)");
  CHECK(showSamples(profile) == "main = 15 1\nmain = 5 1\nmain > (anonymous) = 10 1\nmain > (anonymous) = 1 1\n");
  CHECK(showTimes(profile, 1000) == "0-15 15-20 20-30 30-31");
}

TEST_CASE("hit counts are used only where there are no samples") {
  CHECK(showRead(concat('{', v8Nodes(), R"(,"startTime":0})")) == "main = 5\n");
}

TEST_CASE("the old layout is nested, and a debugger's reply wraps a profile") {
  CHECK(
      showRead(
          R"json({"head":{"functionName":"(root)","children":[{"children":[],"functionName":"f","id":2}],"id":1},)json"
          R"("startTime":1,"endTime":2,"samples":[2,2],"timestamps":[1000010,1000030]})") == "f = 20 1\nf = 20 1\n");
  CHECK(showRead(concat(R"({"id":1,"result":{"profile":{)", v8Nodes(), R"(,"samples":[3,3],"timeDeltas":[1,2]}}})")) ==
        "main = 2 1\nmain = 2 1\n");
}

TEST_CASE("missing nodes and cycles lose no sample") {
  CHECK(showRead(concat(R"({"nodes":[)", v8Node(1, "a", R"(,"children":[2])"), ',',
                        v8Node(2, "b", R"(,"children":[1])"), R"(],"samples":[2,5],"timeDeltas":[1,1]})")) ==
        "a > b = 1 1\n = 1 1\nbroken-nodes 2");
}

TEST_CASE("raw functions of one name are kept apart by their files and lines") {
  const std::string text =
      concat(R"({"nodes":[)", v8Node(1, "f", "", 1), ',', v8Node(2, "f", "", 5), ',', v8Node(3, "f", "", 1, "b.js"),
             ',', v8Node(4, "g", ""), R"(],"samples":[1,2,3,4],"timeDeltas":[1,1,1,1]})");
  CHECK(showTable(text) == "f (a.js:2) 1/1\nf (a.js:6) 1/1\nf (b.js:2) 1/1\ng 1/1\n");
  CHECK(orFail(sessionOf(text)->runCommand("top", R"({"by":"raw"})", {}))
            .contains(R"({"name":"f","file":"a.js","line":6,"self":1)"));
}

TEST_CASE("the old layout counts lines from 1") {
  const Profile profile =
      profileOf(R"({"head":{"functionName":"f","lineNumber":7,"columnNumber":3,"hitCount":1,"id":1},"startTime":1})");
  CHECK(profile.functions[FunctionId{0}].line == 7);
  CHECK(profile.functions[FunctionId{0}].column == 3);
}

TEST_CASE("a build that has moved to another folder has the same functions") {
  const auto builtIn = [](std::string_view folder) {
    const std::string text = concat(R"({"nodes":[)", v8Node(1, "f", "", 1, concat(folder, "/a/index.js")), ',',
                                    v8Node(2, "f", "", 1, concat(folder, "/b/index.js")), ',',
                                    v8Node(3, "g", "", 1, concat(folder, "/a/index.js")),
                                    R"(],"samples":[1,1,2,3],"timeDeltas":[1,1,1,1]})");
    return std::pair(std::string(folder), text);
  };
  CHECK(
      orFail(
          sessionOfAll({builtIn("/srv/old/v1"), builtIn("/srv/v2")})->runCommand("top", R"({"metric":"samples"})", {}))
          .ends_with(R"json([{"name":"f (/srv/v2/a/index.js)","self":4,"total":4,"origin":"own","own":4},)json"
                     R"json({"name":"f (/srv/v2/b/index.js)","self":2,"total":2,"origin":"own","own":2},)json"
                     R"json({"name":"g","self":2,"total":2,"origin":"own","own":2}]})json"));
}

std::string speedscopeOf(std::string_view profiles) {
  return concat(R"({"profiles":[)", profiles, R"(],"shared":{"frames":[{"name":"a","file":null},{"name":"b"}]}})");
}

std::string eventedOf(std::string_view events) {
  std::string list;
  for (const auto word : std::views::split(events, ' ')) {
    const std::string_view event(word);
    list += concat(list.empty() ? "" : ",", R"({"type":")", event[0], R"(","frame":)", event[1] - 'a', R"(,"at":)",
                   event.substr(2), '}');
  }
  return speedscopeOf(concat(R"({"events":[)", list, R"(],"unit":"milliseconds","endValue":10})"));
}

TEST_CASE("speedscope's profiles become a label, and share a metric if their units convert") {
  const Profile profile =
      profileOf(speedscopeOf(R"({"name":"T \"1\"","unit":"seconds","samples":[[0,1],[]],"weights":[0.5,1]},)"
                             R"({"weights":[250],"samples":[[1]],"unit":"milliseconds","name":"T2"})"));
  CHECK(showMetrics(profile) == "*time (seconds)");
  CHECK(showSamples(profile) == "a > b = 0.5\n = 1\nb = 0.25\n");
  CHECK(showLabels(profile) == "profile=T \"1\"\nprofile=T \"1\"\nprofile=T2\n");
  CHECK(showMetrics(profileOf(speedscopeOf(
            R"({"unit":"none","samples":[[0]],"weights":[1]},{"unit":"bytes","samples":[[0]],"weights":[1]})"))) ==
        "*samples (count), size (bytes)");
}

TEST_CASE("time between events is the open stack's, and with none open it is no one's") {
  CHECK(showRead(eventedOf("Oa0 Ob1 Cb3 Ca4 Ob6 Cb7")) == "a = 1\na > b = 2\na = 1\nb = 1\n");
  CHECK(showTimes(profileOf(eventedOf("Oa0 Ca4 Ob6 Cb7")), 1'000'000) == "0-4 6-7");
}

TEST_CASE("events that an exporter has unbalanced are repaired, with a warning") {
  CHECK(showRead(eventedOf("Oa0 Ob1 Ca3 Cb3")) == "a = 1\na > b = 2\nunpaired-events 2");
  CHECK(showRead(eventedOf("Ob1 Oa0 Cb2")) == "a = 1\na > b = 1\na = 8\nunordered-events 1, unended-calls 1");
}

TEST_CASE("a speedscope file that contradicts itself is refused") {
  CHECK(refusalOf(speedscopeOf(R"({"samples":[[2]],"weights":[1]})")) == Contains("not among the file's 2"));
  CHECK(refusalOf(speedscopeOf(R"({"samples":[[0]],"weights":[]})")) == Contains("1 samples, but 0 weights"));
}

std::string traceEvent(std::string_view phase, std::string_view name, int at, std::string_view more = "") {
  return concat(R"({"ph":")", phase, R"(","name":")", name, R"(","pid":1,"tid":2,"ts":)", at, more, "},\n");
}

std::string wholeCall(std::string_view name, int at, int length) {
  return traceEvent("X", name, at, concat(R"(,"dur":)", length));
}

TEST_CASE("trace events nest by their times, in whatever order they were logged, and the array need not be closed") {
  CHECK(showRead('[' + wholeCall("inner", 12, 3) + wholeCall("same", 10, 8) + wholeCall("outer", 10, 8)) ==
        "outer > same = 2\nouter > same > inner = 3\nouter > same = 3\n");
  CHECK(showRead('[' + wholeCall("outer", 10, 8) + wholeCall("same", 10, 8)) == "outer > same = 8\n");
  CHECK(showRead('[' + wholeCall("short", 0, 1) + traceEvent("B", "long", 0) + traceEvent("E", "", 3) + "{}]") ==
        "long > short = 1\nlong = 2\n");
}

TEST_CASE("trace events that do not pair or nest are repaired, and those that are no calls are counted") {
  CHECK(showRead('[' + traceEvent("E", "a", 0) + traceEvent("B", "a", 1) + traceEvent("i", "mark", 2) +
                 traceEvent("X", "b", 2, R"(,"tdur":4)")) ==
        "a = 1\na > b = 4\nskipped-events 1, unpaired-events 1, unended-calls 1");
  CHECK(showRead('[' + wholeCall("a", 0, 9) + traceEvent("X", "Total a", 0, R"(,"dur":9,"args":{"count":1})")) ==
        "a = 9\nsummary-events 1");
}

TEST_CASE("threads and processes are named by their metadata") {
  const std::string text = concat(R"({"traceEvents":[)", wholeCall("a", 0, 1),
                                  traceEvent("M", "thread_name", 0, R"(,"args":{"name":"main"})"),
                                  R"({"args":{"name":"app"},"name":"process_name","ph":"M","pid":1}]})");
  CHECK(showLabels(profileOf(text)) == "process=app 1 thread=main 2\n");
}

TEST_CASE("a trace's CPU profile is put together from its chunks, in the order of their times") {
  const auto chunk = [](int at, std::string_view data) {
    return traceEvent("P", "ProfileChunk", at, concat(R"(,"id":"0x1","args":{"data":)", data, '}'));
  };
  const Profile profile = profileOf(
      '[' +
      chunk(30, concat(R"({"cpuProfile":{"nodes":[)", v8Node(2, "g", R"(,"parent":1)"),
                       R"(],"samples":[2]},"timeDeltas":[7]})")) +
      chunk(20, concat(R"({"cpuProfile":{"nodes":[)", v8Node(1, "f", ""), R"(],"samples":[1]},"timeDeltas":[3]})")) +
      traceEvent("P", "Profile", 9, R"(,"id":"0x1","args":{"data":{"startTime":10}})") + wholeCall("task", 10, 20));
  CHECK(showMetrics(profile) == "*time (microseconds), samples (count), duration (microseconds)");
  CHECK(showSamples(profile) == "f = 7 1 0\nf > g = 7 1 0\ntask = 0 0 20\n");
  CHECK(showTimes(profile, 1000) == "2-9 9-16 0-20");
}

TEST_CASE("a trace's own samples and stack frames are read") {
  CHECK(showRead(R"({"traceEvents":[],"samples":[{"ts":"5","sf":2,"tid":"1"},{"ts":"9","sf":1,"tid":"1"}],)"
                 R"("stackFrames":{"1":{"name":"f"},"2":{"name":"g","parent":1}}})") == "f > g = 4 1\nf = 4 1\n");
}

TEST_CASE("ids may be written with a fraction, and a list may end in a comma") {
  CHECK(showRead(speedscopeOf(R"({"samples":[[0.0,1.0],],"weights":[1, ]})")) == "a > b = 1\n");
  CHECK(showRead(concat('{', v8Nodes(), R"(,"samples":[3.0],"timeDeltas":[1]})")) == "main = 0 1\n");
  CHECK(showRead('[' + wholeCall("a", 0, 1) + ']') == "a = 1\n");
}

TEST_CASE("a banner, a Markdown fence and lines of a log around JSON are skipped") {
  const std::string text = eventedOf("Oa0 Ca4");
  CHECK(showRead("```json\n" + text + "\n```\n") == "a = 4\n");
  CHECK(showRead("$ cat profile.json\n[INFO] wrote 1\n" + text + "\nDone") == "a = 4\nskipped-lines 3");
  CHECK(showRead("app-1 | " + text) == "a = 4\nskipped-lines 1");
  CHECK(refusalOf(text + "},") == Contains("broken at line 1"));
}

TEST_CASE("a call that overlaps another without nesting gets a lane of its own, with its callees") {
  const std::string text =
      '[' + wholeCall("a", 0, 100) + wholeCall("b", 60, 100) + wholeCall("inB", 120, 10) + wholeCall("c", 170, 5);
  CHECK(showRead(text) == "a = 100\nc = 5\nb = 60\nb > inB = 10\nb = 30\noverlapping-calls 2");
  CHECK(lanesOf(profileOf(text)).names == std::vector<std::string>{"2 in 1", "2 in 1, lane 2"});
  CHECK(showRead('[' + wholeCall("a", 0, 100) + wholeCall("rounded", 99, 100)) == "a = 99\nrounded = 100\n");
}

TEST_CASE("however calls overlap, each keeps its whole length") {
  Dice dice(11);
  for (const uint32_t longest : {30, 3000}) {
    std::string text = "[";
    std::vector<int> lengths;
    for (int call = 0; call < 300; ++call)
      text += wholeCall(concat('f', call), 10 * static_cast<int>(dice.below(1000)),
                        lengths.emplace_back(10 + (10 * dice.below(longest))));
    const std::string table = showTable(text);
    for (size_t call = 0; call < lengths.size(); ++call) {
      const std::string_view row = std::string_view(table).substr(table.find(concat('f', call, ' ')));
      CHECK(row.substr(0, row.find('\n')).ends_with(concat('/', lengths[call])));
    }
  }
}

TEST_CASE("Clang's includes are calls, and an event's detail is part of its name") {
  const auto include = [](std::string_view file, int from, int to) {
    return traceEvent("b", "Source", from, concat(R"(,"cat":"Source","id":0,"args":{"detail":")", file, R"("})")) +
           traceEvent("e", "Source", to, R"(,"cat":"Source","id":0)");
  };
  CHECK(showRead('[' + include("small.h", 2, 5) + include("heavy.h", 1, 80) +
                 traceEvent("X", "ParseClass", 70, R"(,"dur":13,"args":{"detail":"A"})") +
                 wholeCall("Frontend", 0, 90)) == "Frontend = 1\nFrontend > Source heavy.h = 1\nFrontend > Source "
                                                  "heavy.h > Source small.h = 3\nFrontend > Source heavy.h = 65\n"
                                                  "Frontend > Source heavy.h > ParseClass A = 10\nFrontend = 10\n");
}

TEST_CASE("microseconds since 1970 keep their decimals") {
  const auto call = [](std::string_view name, std::string_view at, std::string_view length) {
    return concat(R"({"ph":"X","name":")", name, R"(","tid":9,"ts":17780000000000)", at, R"(,"dur":)", length, "},");
  };
  CHECK(showRead('[' + wholeCall("early", 0, 1) + call("a", "00.110", "10.02") + call("b", "10.130", "0.1") +
                 call("c", "10.230", "5")) == "early = 1\na = 10.02\nb = 0.1\nc = 5\n");
}

TEST_CASE("a CPU profile starts at its event, whatever V8's own clock says") {
  const Profile profile =
      profileOf('[' + traceEvent("P", "Profile", 9000, R"(,"id":"1","args":{"data":{"startTime":5}})") +
                traceEvent("P", "ProfileChunk", 9100,
                           concat(R"(,"id":"1","args":{"data":{"cpuProfile":{"nodes":[)", v8Node(1, "f", ""),
                                  R"(],"samples":[1,1]},"timeDeltas":[0,10]}})")) +
                wholeCall("task", 9000, 20));
  CHECK(showTimes(profile, 1000) == "0-10 10-20 0-20");
}

TEST_CASE("a sample's weight is a metric, named for what it counts") {
  const Profile profile =
      profileOf(R"({"stackFrames":{"1":{"name":"hot"},"2":{"name":"cold"}},"samples":[)"
                R"({"ts":0,"sf":1,"name":"cycles","weight":900},{"ts":4,"sf":2,"name":"cycles"}]})");
  CHECK(showMetrics(profile) == "*cycles (count), time (microseconds), samples (count)");
  CHECK(showSamples(profile) == "hot = 900 4 1\ncold = 1 4 1\n");
}

TEST_CASE("one odd event does not lose the file") {
  const std::string good = '[' + wholeCall("a", 0, 1);
  CHECK(showRead(good + R"({"ph":"M","name":"thread_name","pid":1,"tid":2,"ts":"","args":{"name":"main"}}])") ==
        "a = 1\n");
  CHECK(showRead(good + R"({"ph":"M","name":"thread_name","pid":{},"args":{"name":["x"]}}])") ==
        "a = 1\nmalformed-names 1");
  CHECK(showRead(good + R"({"ph":"X","name":"b","ts":"soon","dur":1},7])") ==
        "a = 1\nmalformed-events 1, skipped-values 1");
}

TEST_CASE("broken JSON is refused in plain words, which name the field") {
  const std::string good = '[' + wholeCall("a", 0, 1);
  CHECK(refusalOf(good + wholeCall(R"(app\model.py)", 1, 1)) ==
        Contains(R"(The field "name" in a trace event has a backslash)"));
  CHECK(
      refusalOf(good + wholeCall("a\tb", 1, 1)) ==
      Contains(
          R"("name" in a trace event has a tab or another control character, which JSON needs escaped (near line 2, column 20))"));
  CHECK(refusalOf(speedscopeOf(R"({"samples":[[0]],"weights":[{}]})")) ==
        Contains(R"(in a profile's "weights" has the wrong type: it is an object)"));
  CHECK(refusalOf(R"({"resourceSpans":[{"scopeSpans":[{"spans":[{"name":"a","endTimeUnixNano":{"low":1}}]}]}]})") ==
        Contains(R"(The field "endTimeUnixNano" in a span has the wrong type: it is an object)"));
}

} // namespace
} // namespace flamelet
