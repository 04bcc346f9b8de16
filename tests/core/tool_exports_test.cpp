#include "dialect_support.h"
#include "files.h"
#include "profile_text.h"

namespace flamelet::tool_exports {
namespace {

using dialects::detailsOf;
using dialects::spansOf;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

const Frame& leafOf(const Profile& profile, uint32_t sample = 0) {
  return profile.frames[profile.stacks.frame[profile.samples.stack[SampleId{sample}]]];
}

TEST_CASE("Firefox's own format is read by its schemas, and keeps addresses with their libraries") {
  const Profile profile = profileOf(seedOf("firefox/seed-gecko"));
  CHECK(showMetrics(profile) == "time (nanoseconds), samples (count), *cpu (nanoseconds)");
  CHECK(showSamples(profile) == "run > [libc.so.6] = 1000000 1 500\nWait = 1000000 1 0\n = 1000000 1 0\n");
  CHECK(showLabels(profile).starts_with(
      "process=7 pid=7 thread=Main 7 frame_category=JS\nprocess=7 pid=7 thread=Main 7 frame_category=Idle\n"));
  CHECK(leafOf(profile).address == 0x1010);
  CHECK(showRead(replaced(seedOf("firefox/seed-gecko"), "8192", "8192.0")) == showSamples(profile));
  CHECK(profile.mappings[leafOf(profile).mapping].start == 4096);
  const Function& run = profile.functions[FunctionId{}];
  CHECK(concat(profile.strings[run.file], ' ', run.line, ' ', run.column) == "http://a/b.js 3 9");
}

TEST_CASE("a child process has its own clock") {
  const std::string parent = seedOf("firefox/seed-gecko");
  const std::string child = replaced(parent, "1700000000000.0", "1700000000100.0");
  CHECK(showTimes(profileOf(replaced(parent, R"("processes":[])", concat(R"("processes":[)", child, ']'))),
                  1'000'000) == "100-101 101-102 102-103 0-1 1-2 2-3");
}

TEST_CASE("a processed Firefox profile has weights, shared tables and allocations") {
  const std::string text = seedOf("firefox/seed-processed");
  CHECK(showRead(text) == "main > [app] = 1500000 3 0\nmain = 500000 1 0\nmain = 0 0 64\nskipped-markers 1");
  const Profile profile = profileOf(text);
  CHECK(leafOf(profile).address == 47);
  CHECK(showRead(replaced(text, ":70,", ":71,")).contains("newer-version"));
  CHECK(profile.strings[profile.mappings[leafOf(profile).mapping].buildId] == "ab");
  CHECK(profile.strings[sourceFileOf(profile, leafOf(profile, 1))] == "a.c");
  CHECK(showRead(replaced(text, R"("samples"})", R"("tracing-ms"})")).starts_with("main > [app] = 3000000 0\n"));
  CHECK(refusalOf(replaced(text, R"("stack":[1,0])", R"("stack":[2,0])")) ==
        Contains("stack 2 is used but not defined"));
  CHECK(refusalOf(replaced(text, R"("prefixOffset":[0,1])", R"("prefix":[1,0])")) == Contains("stack 1"));
}

TEST_CASE("Pyroscope's levels give stacks, and its diff is a comparison") {
  CHECK(showRead(seedOf("pyroscope/seed-single")) ==
        "main = 2 20000000\nmain > work = 6 60000000\nmain > [other] = 1 10000000\npruned-frames 1");
  CHECK(showRead(seedOf("pyroscope/seed-double")) == "main = 1 1\nmain > old = 4 0\nmain > new = 0 7\n");
  CHECK(showMetrics(profileOf(seedOf("pyroscope/seed-double"))) == "before (count), *after (count)");
  CHECK(showMetrics(profileOf(replaced(seedOf("pyroscope/seed-single"), ":100}", ":1000000000}"))) ==
        "*time (nanoseconds)");
  CHECK(refusalOf(replaced(seedOf("pyroscope/seed-single"), "1,1,3]", "1,1,4]")) == Contains("names"));
  CHECK(refusalOf(replaced(seedOf("pyroscope/seed-single"), "1,1,3]", "1,1]")) == Contains("7 numbers"));
}

TEST_CASE("0x's unmerged tree is read, without tiers and tags") {
  const std::string page = seedOf("0x/seed-page");
  CHECK(showRead(page) == "run = 2\nrun > get x = 4\nrun > write = 2\nrun > [libc.so.6] = 1\n");
  CHECK(refusalOf(page + page) == Contains("several"));
  const Profile profile = profileOf(replaced(page, "<script>", concat("<script>", std::string(200'000, ' '))), 1000);
  CHECK(profile.functions[leafOf(profile, 1).function].line == 4);
}

TEST_CASE("a heap profile is its tree's sizes, in any order of keys") {
  CHECK(showRead(seedOf("heapprofile/seed-tree")) == "(anonymous) = 16\n(anonymous) > grow = 4096\n");
  CHECK(
      showRead(
          R"({"head":{"children":[{"selfSize":8,"callFrame":{"functionName":"b"}}],"callFrame":{"functionName":"a"}}})") ==
      "a > b = 8\n");
}

TEST_CASE("xctrace's references stand for whole elements") {
  const std::string text = seedOf("xctrace/seed-rows");
  CHECK(showRead(text) == "[app] > f<int> = 1000000 1\n[app] > f<int> = 1000000 1\n[app] = 1000000 1\n");
  CHECK(showLabels(profileOf(text)).starts_with("process=app thread=main 0x1\n"));
  CHECK(showTimes(profileOf(text), 1'000'000) == "0-1 1-2 2-3");
  CHECK(leafOf(profileOf(text)).line == 7);
  CHECK(refusalOf(replaced(text, R"(<backtrace ref="5"/>)", R"(<backtrace ref="4"/>)")) ==
        Contains("backtrace with the id 4"));
}

TEST_CASE("an old flamegraph.pl's SVG has its titles in a script's calls") {
  CHECK(showRead(seedOf("flamegraph-svg/seed-script-titles")) == " = 7\nf(a > b) = 3\nlossy-picture 1");
}

TEST_CASE("OTLP profiles are the same in both numberings, and each request has its own dictionary") {
  const std::string bytes = seedOf("otlp-profiles.protobuf/seed-v1.10");
  const std::string framed = seedOf("otlp-profiles.protobuf/seed-v1.8-framed");
  const std::string samples = "main > [app] = 5\nmain = 1\nmain = 1\n";
  for (const std::string& one : {bytes, framed, framed.substr(4)}) {
    CHECK(showRead(one) == samples);
    CHECK(showLabels(profileOf(one))
              .starts_with(
                  "service.name=shop job=mail trace_id=01010101010101010101010101010101 span_id=0202020202020202\n"));
    CHECK(profileOf(one).samples.span[SampleId{}] == 0x0202020202020202);
    CHECK(showRead(one + one) == samples + samples);
    CHECK(showRead(one + one.substr(0, one.size() - 9)) == samples + "truncated 1");
  }
  const std::string json = seedOf("otlp-profiles.json/seed-request");
  CHECK(showRead(json + '\n' + json + R"({"resourceLogs":[]})") ==
        "main > add [i] = 30\nmain > add [i] = 30\nskipped-values 1");
  CHECK(refusalOf(replaced(json, "stackTable", "oldTable")) == Contains("before revision 1.8"));
  CHECK(refusalOf(replaced(json, R"("stackIndex":1)", R"("stackIndex":2)")) == Contains("stack 2 is used"));
}

TEST_CASE("SigNoz's downloads and replies give spans with their details") {
  const std::string lines = seedOf("signoz.json/seed-lines");
  CHECK(spansOf(lines) ==
        "6e73<0 shop: GET / 500000000+900 server\n3c35<6e73 shop: GET / 500000000+300 server error\n");
  CHECK(detailsOf(lines, 1) == "n=7; (a=b); event exception@500000100");
  const std::string rows = seedOf("signoz.json/seed-rows");
  CHECK(spansOf(rows) == "67e9<74ff db: SELECT 0+348\n74ff<0 shop: GET 0+900\ncoarse-starts 2");
  CHECK(detailsOf(rows) == "a=b; event lock");
  CHECK(spansOf(seedOf("signoz.csv/seed-download")) ==
        "6e73<0 shop: GET /a,b 0+900\n3c35<6e73 (no service): =sum 0+300\n");
  CHECK(spansOf(R"({"data":{"hasMore":true,"spans":[{"span_id":"1","name":"Missing Span","duration_nano":1},)"
                R"({"span_id":"2","name":"a","duration_nano":1}]}})") ==
        "2<0 (no service): a\npartial-trace 1, invented-spans 1, no-parents 1");
}

TEST_CASE("ddtrace's MessagePack keeps 64-bit ids, and joins a trace's chunks") {
  const std::string maps = seedOf("datadog.msgpack/seed-v0.4");
  CHECK(spansOf(maps) == "1<0 shop: GET / 0+90\n2<1 (no service): sql 5+30 error\n");
  CHECK(dialects::tracesIn(maps).traces.key[TraceId{}] == TraceKey{.high = 0x6a, .low = (uint64_t{1} << 63U) + 1});
  const std::string indexes = seedOf("datadog.msgpack/seed-v0.5");
  CHECK(spansOf(indexes) == "1<0 shop: GET / 0+90\n2<1 shop: web 5+30 error\n");
  CHECK(detailsOf(indexes) == "operation.name=web; env=prod; env=2");
  CHECK(spansOf(indexes + maps.substr(0, maps.size() - 1)) == spansOf(indexes) + "1<0 shop: GET / 0+90\ntruncated 1");
  CHECK(refusalOf(replaced(indexes, "\x9c\1", "\x9c\x7f")) == Contains("string 127"));
  std::string many;
  for (int count = 0; count < 1000; ++count) many += maps;
  dialects::checkAnyChunkSize(many, 2000);
}

TEST_CASE("a file that only resembles a format is no damaged recording") {
  for (const std::string_view text :
       {R"({"head":{"ref":"main"}})", R"({"flamegraph":{"color":"hot"}})", R"({"meta":{},"libs":[]})",
        "<html><style> /*! TACHYONS */</style></html>", "<svg></svg>"}) {
    Loader loader("test", compileWithStdRegex);
    CHECK_FALSE(feedAll(loader, text, kAtOnce).and_then([&] { return loader.finish(); }));
    CHECK(loader.isUnrecognised());
  }
}

} // namespace
} // namespace flamelet::tool_exports
