#include "merge/merge.h"
#include "otlp_text.h"
#include "pprof_writer.h"

namespace flamelet {
namespace {

using namespace std::string_view_literals;

TEST_CASE("a folded line may start with a bracket, a brace or a blank line") {
  for (const std::string_view text :
       {"[unknown];a 1\n", "[[kernel.kallsyms]];a 1", "<module>;a 1", "{closure};a 1", "\n\na 1"}) {
    CHECK(load(text).format == "folded");
  }
}

TEST_CASE("what cannot be read is refused with its cause") {
  CHECK(refusalOf("") == "The file is empty.");
  CHECK(refusalOf(" \n") == "The file is empty.");
  CHECK(refusalOf("# only this\n") == Contains("only comments"));
  CHECK(refusalOf("Dear reader,\nhello\n") == Contains("line 1: \"Dear reader,\""));
  CHECK(refusalOf("starting\nlistening on 8080\nready\nstopped\n") ==
        Contains("not a profile or a trace in any known format"));
  CHECK(refusalOf("\x89PNG\r\n\x1a\n\0\0\0\r"sv) == Contains("89 50 4e 47"));
  CHECK(refusalOf("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0"sv) == Contains("pprof -proto"));
  CHECK(refusalOf("PK\3\4") == Contains("unzip"));
  CHECK(refusalOf("\x04\x08{\x0d:\x0cversion") == Contains("stackprof --json"));
  CHECK(refusalOf("\n\6\x18\1\x50\1\x68\1\n\2\x50\1") == Contains("traceconv json"));
  CHECK(refusalOf("Function Stack,CPU Time:Self,Module\nTotal,0.0,[Unknown]\n") == Contains("inferno-collapse-vtune"));
  CHECK(refusalOf("<?xml version=\"1.0\"?>\n<trace-toc>\n") == Contains("xctrace export"));
  CHECK(refusalOf("FLR\0"sv) == Contains("no whole chunk"));
  CHECK(refusalOf("PERFILE2") == Contains("perf script -i"));
  CHECK(refusalOf("go 1.23 trace\0\0\0"sv) == Contains("go tool trace"));
  CHECK(refusalOf("\n  <html>\n<head><style> /*! TACHYONS v4") == Contains("0x's HTML"));
  CHECK(refusalOf("<!DOCTYPE html>\n<p>Error 502") == Contains("HTML"));
  CHECK(refusalOf(R"({"resourceLogs":[]})") ==
        Contains("no spans were found in it (its first keys: \"resourceLogs\")"));
}

Result<Document> mergeOf(std::string_view first, std::string_view second) {
  std::vector<Document> files;
  files.push_back(orFail(tryLoad(first, kAtOnce, "one")));
  files.push_back(orFail(tryLoad(second, kAtOnce, "two")));
  return merge(files);
}

TEST_CASE("merged profiles keep every sample, labelled with its file") {
  const Document merged = orFail(mergeOf("a;b_[k] 1\n", "c 2\nbad\na;b_[k] 4\n"));
  const auto& profile = *merged.content.profile;
  CHECK(showSamples(profile) == "a > b [k] = 1\nc = 2\na > b [k] = 4\n");
  Warnings ofLinking;
  const PatternCompiler patterns = compileWithStdRegex;
  QueryCache cache(&merged.content, std::nullopt, ofLinking, &patterns);
  CHECK(orFail(runCommand("info", merged, cache, {}, {})).contains(R"("labels":{"file":{"two":6,"one":1}})"));
  CHECK(merged.warnings.list().at(0).message.starts_with("two: "));
}

TEST_CASE("units of one dimension are converted to the finest") {
  const auto timeIn = [](const std::string& unit) {
    return Pprof().type("wall", unit).location(1, {"f"}).sample({1}, {3}).bytes();
  };
  CHECK(showSamples(*orFail(mergeOf(timeIn("microseconds"), timeIn("milliseconds"))).content.profile) ==
        "f = 3\nf = 3000\n");
  CHECK(showSamples(*orFail(mergeOf(timeIn("milliseconds"), timeIn("microseconds"))).content.profile) ==
        "f = 3000\nf = 3\n");
  CHECK(mergeOf(timeIn("microseconds"), timeIn("bytes")).error().message.contains("two has wall (bytes)"));
}

TEST_CASE("files that do not measure the same thing are refused by name") {
  CHECK(mergeOf("a 1\n", "a 1 2\n")
            .error()
            .message.contains("one has samples (count), but two has before (count), after (count)"));
  CHECK_THROWS_WITH(sessionOfAll({{"a", "a 1\n"}, {"b", requestText({spanText(1, 0, "get", 0, 1)})}}, 1),
                    Contains("one is a profile"));
}

TEST_CASE("a trace that is spread over two files comes together") {
  Document merged =
      orFail(mergeOf(requestText({spanText(2, 1, "child", 1, 2)}), requestText({spanText(1, 0, "root", 0, 5)})));
  const TraceSet set(merged.content.traces.get(), merged.warnings);
  CHECK(set.size() == 1);
  CHECK(set.forest().parent[SpanId{0}] == SpanId{1});
  CHECK(showWarnings(merged.warnings).empty());
}

TEST_CASE("text that is no profile is named for what it seems to be, and is not told about folded stacks") {
  for (const auto& [text, name] : std::vector<std::pair<std::string_view, const char*>>{
           {"::1 - - [10/Oct/2026:13:55:36 -0700] \"GET / HTTP/1.0\" 200 \"Mozilla (X11; Linux)\" 23\n", "access log"},
           {"# TYPE go_threads gauge\ngo_threads 7\n", "Prometheus"},
           {"module example.com/shop\n\ngo 1.22\n", "go.mod"},
           {"\tWed Dec 30 Time and Allocation Profiling Report  (Final)\n\nCOST CENTRE MODULE %time\nfib Main 99.0\n",
            "GHC"},
           {"--- Execution profile ---\nTotal samples       : 100\n", "async-profiler"},
           {"# Samples: 1K of event 'cycles'\n    76.40%  app  [.] work\n", "perf report"},
           {"      flat  flat%   sum%        cum   cum%\n     1.20s 60.00% 60.00%      1.20s 60.00%  main.work\n",
            "pprof printed"},
           {"Dear reader,\nthis is page 3\nof a letter\n", "not a profile"}}) {
    CHECK(refusalOf(text) == Contains(name));
    CHECK(refusalOf(text) != Contains("weight"));
  }
}

TEST_CASE("text with little evidence of stacks opens only with a warning") {
  for (const std::string_view text : {"nr_free_pages 5\nnr_zone 7\n", "a 1 2\nb 3 4\n", "requests{a=\"b;c\"} 3\n",
                                      "10:00:00 INFO done; took 12\n", "start\nready\nstop\nmain;work 3\n"})
    CHECK(load(text).warnings.list().at(0).message.contains("may be no profile"));
  CHECK(showWarnings(load("main 5\nmain;work 7\nidle 3\n").warnings).empty());
}

} // namespace
} // namespace flamelet
