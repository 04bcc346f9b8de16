// A marker is planted in every path and label value of every format. Whatever exports it goes through, it must not
// survive redaction, and redaction must not change which frames are one function.
#include "pprof_writer.h"

#include <set>

namespace flamelet::redaction {
namespace {

constexpr std::string_view kMarker = "acme";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// `A` and `B` stand for two paths, and `V` for a label's value.
constexpr std::array kTexts = std::to_array<std::string_view>({
    "main (@A:1);work (@A:12);work (@B:3);<lambda> (@B:4) 5\nmain (@A:2);rest (@B) 2\n",
    "main;@A:work:12;@B:work:3 5\n",
    "main;@A:12 - work;work - @B:3;py::rest:@B;@A(7): forward 5\n",
    "main;JS:*work @A:12:3;JS:~ @B:3:1;work(@B:9) 5\n",
    "@V 7 [001] 1.000000: 5 cycles:\n\t1 work (@A)\n  @B:12\n\t2 [unknown] (@A)\n\t3 work (@B)\n\t4 [unknown] "
    "(/acme/libacme.so)\n\t5 main (/acme/acme)\n\t6 main (/bin/sh)\n\n",
    R"({"startTime":0,"nodes":[{"id":1,"hitCount":1,"callFrame":{"functionName":"","url":"@A","lineNumber":1,"columnNumber":1}},)"
    R"({"id":2,"parent":1,"hitCount":2,"callFrame":{"functionName":"","url":"@B","lineNumber":1,"columnNumber":1}},)"
    R"({"id":3,"parent":2,"hitCount":3,"callFrame":{"functionName":"f","url":"@A","lineNumber":4,"columnNumber":1}},)"
    R"({"id":4,"parent":3,"hitCount":4,"callFrame":{"functionName":"f","url":"@B","lineNumber":4,"columnNumber":1}}]})",
    R"({"name":"@A","shared":{"frames":[{"name":"f","file":"@A","line":1},{"name":"f","file":"@B","line":2}]},)"
    R"("profiles":[{"name":"@V","samples":[[0,1]],"weights":[1]},{"name":"other","samples":[[0]],"weights":[2]}]})",
    R"([{"ph":"M","name":"thread_name","pid":1,"tid":1,"args":{"name":"@V"}},{"ph":"X","pid":1,"tid":1,"ts":0,"dur":9,"name":"Source","args":{"detail":"@A"}},)"
    R"json({"ph":"X","pid":1,"tid":1,"ts":1,"dur":5,"name":"ParseDeclaration","args":{"detail":"@B:3:1"}}])json",
    R"(<svg><g><title>all (5 samples, 100%)</title><rect x="0" y="40" width="100" fg:x="0" fg:w="5"/></g>)"
    R"(<g><title>work (@A:3) (5 samples, 100%)</title><rect x="0" y="20" width="100" fg:x="0" fg:w="5"/></g></svg>)",
    R"([{"traceId":"a1","id":"1","name":"get","timestamp":1700000000000000,"duration":5,"tags":{"user":"@V","code.filepath":"@A"},"localEndpoint":{"serviceName":"api"}}])",
});

std::string pprofWith(const std::string& first, const std::string& second, const std::string& value) {
  Pprof profile = cpuProfile();
  int64_t id = 0;
  profile.add(nested(3, number(1, 1) + number(5, profile.text("/opt/acme/acmed"))));
  for (const std::string& file : {first, second}) {
    profile.add(nested(5, number(1, ++id) + number(2, profile.text("work")) + number(4, profile.text(file))));
    profile.add(nested(4, number(1, id) + nested(4, number(1, id) + number(2, 7))));
  }
  profile.add(nested(4, number(1, 3) + number(2, 1) + number(3, 64)) + number(13, profile.text(first)));
  return profile.sample({1, 2, 3}, {5}, profile.label("user", value)).bytes();
}

std::vector<std::string> filesWith(const std::string& first, const std::string& second, const std::string& value) {
  std::vector<std::string> files = {pprofWith(first, second, value)};
  for (const std::string_view text : kTexts) {
    const auto spelled = [&](const std::string& path) {
      return startsWithAny(text, {"{", "["}) ? replaced(path, "\\", "\\\\") : path;
    };
    files.push_back(
        replaced(replaced(replaced(std::string(text), "@A", spelled(first)), "@B", spelled(second)), "@V", value));
  }
  return files;
}

std::multiset<std::pair<double, double>> costsOf(Session& session) {
  orFail(applyState(session, R"({"view":"flame"})"));
  std::multiset<std::pair<double, double>> costs;
  for (const FunctionRow& row : session.screen().profile()->presenter().functions()) costs.emplace(row.self, row.total);
  return costs;
}

void checkRedaction(const std::string& bytes) {
  const auto session = sessionOfAll({{"/home/acme/acme.prof", bytes}});
  const std::string redacted = orFail(session->exportAs(ExportKind::Snapshot, "{}", {.redact = true})).bytes;
  const size_t leak = std::min(redacted.find(kMarker), redacted.find("ACME"));
  CHECK_MESSAGE(leak == std::string::npos, redacted.substr(std::min(leak, redacted.size()) - 30, 80));
  CHECK(costsOf(*session) == costsOf(*sessionOf(redacted)));
}

TEST_CASE("no path or label value survives export, reopening and redaction") {
  const std::vector<std::array<std::string, 3>> plants = {
      {"acme/billing/acme_jobs.py", "acme.py", "acme"},
      {"/srv/my acme/(acme)/acme.js", "https://acme.test/acme/acme.js?v=acme", "ann acme=1"},
      {"C:\\acme corp\\acme.cpp", "../acme/acme.h", "/acme [x]"},
      {"https://acme.test/", "http://h/acme?user=acme", "ACME"},
      {"/acme dir/acme", "/acme/My ACME acme.coffee", "acme"}};
  Dice dice(13);
  for (const auto& [first, second, value] : plants) {
    for (const std::string& file : filesWith(first, second, value)) {
      INFO(file);
      checkRedaction(file);
      const auto session = sessionOfAll({{"acme", file}});
      std::vector<std::string> states = {R"({"by":"raw"})",     "{}",
                                         R"({"by":"line"})",    R"({"by":"file"})",
                                         R"({"by":"package"})", R"({"split":"user"})"};
      for (const std::string_view key : {"user", "process", "thread", "profile"})
        states.push_back(concat(R"({"groupByLabel":")", key, R"("})"));
      for (const std::string& state : states) {
        const ExportKind other = dice.below(2) == 0 ? ExportKind::Pprof : ExportKind::Speedscope;
        for (const ExportKind kind : {ExportKind::Folded, other}) {
          const Result<Exported> exported = session->exportAs(kind, state, {});
          if (!exported) continue; // the format has no such label
          INFO(state, ' ', exported->bytes);
          checkRedaction(exported->bytes);
        }
      }
    }
  }
}

TEST_CASE("redaction finds paths within other tools' names, and leaves names that only look like one") {
  const auto redacted = [](std::string_view name) {
    const std::string bytes =
        orFail(sessionOf(concat("m;", name, " 1\n"))->exportAs(ExportKind::Snapshot, "{}", {.redact = true})).bytes;
    return showSamples(profileOf(bytes));
  };
  for (const std::string_view name :
       {"ParseDeclaration acme/inc/vec:12:1 <Spelling=acme/y.def:1:1>", "OptModule acme/t.c++",
        "handler acme/app.coffee:3:4", "require(acme/views/a.twig)", "libacme.so`foo", "acme.dll!Foo.Bar",
        "libacme.so.1+0x123", "thread (123): acme", "work (My acme)"})
    CHECK_MESSAGE(!redacted(name).contains(kMarker), redacted(name));
  for (const std::string_view name :
       {"jQuery.fn.html", "obj.m", "work (inlined)", "[GC]", "net/http.(*conn).serve", "Cart#total= - unknown:3",
        "a/B.f:12", "void A::operator/(int)", "libc.so.6`read", "Thread (41)"})
    CHECK(redacted(name) == concat("m > ", name, " = 1\n"));
}

TEST_CASE("a redacted view still selects its function, though the name has a path in it") {
  const std::string file = filesWith("/acme/acme.js", "/acme/b.js", "x")[6];
  const std::string redacted =
      orFail(sessionOf(file)->exportAs(ExportKind::Snapshot,
                                       R"({"transforms":[{"kind":"focus","function":"(anonymous) acme.js:2"}]})",
                                       {.redact = true}))
          .bytes;
  CHECK_FALSE(redacted.contains(kMarker));
  CHECK(load(redacted).header.value_or(SnapshotHeader{}).viewState.contains("(anonymous) file1.js:2"));
}

} // namespace
} // namespace flamelet::redaction
