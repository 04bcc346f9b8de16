#include "merge/merge.h"
#include "pprof_writer.h"
#include "snapshot/snapshot.h"
#include "trace_text.h"

#include <snapshot_generated.h>

namespace flamelet {
namespace {

std::string snapshotOf(const NamedFiles& files, std::string_view state = "{}", const ExportOptions& options = {}) {
  return orFail(sessionOfAll(files)->exportAs(ExportKind::Snapshot, state, options)).bytes;
}

// All but the format.
std::string everythingIn(Session& session) {
  std::string text = orFail(session.runCommand("info", "{}", {}));
  text.erase(0, text.find("\"metrics\""));
  return concat(text, orFail(session.runCommand("tree", R"({"by":"line"})", {})),
                session.runCommand("trace", "{}", {}).value_or(""));
}

std::string labelledProfile() {
  Pprof pprof = Pprof()
                    .type("cpu", "nanoseconds")
                    .type("objects", "count")
                    .location(1, {"main"})
                    .location(2, {"inlined", "work"});
  pprof.sample({2, 1}, {30, -1}, pprof.label("tenant", "acme-corp") + pprof.label("bytes", 64));
  return pprof.sample({1}, {10, 4}, pprof.label("tenant", "globex")).sample({}, {5, 0}).bytes();
}

std::string awkwardSpans() {
  return concat(
      otlpOf("web|GET|0|100|server|http.route=/private\n db|query|5|50|error|user=alice\n  "
             "db|untimed|-|-\n\nweb|other|9|9"),
      requestText({spanText(2, 1, "repeat", 60, 70,
                            R"(,"events":[{"name":"e","timeUnixNano":"5"}],"links":[{"traceId":"02","spanId":"05"}])"),
                   spanText(20, 99, "orphan", 1, 2), spanText(21, 21, "own parent", 1, 2),
                   R"({"traceId":"AB","spanId":"FF","name":""})"}));
}

TEST_CASE("a snapshot gives the same numbers and warnings as what it was made from, and the same snapshot again") {
  Dice dice(11);
  for (const std::string& bytes : {std::string("a;b_[k] 0.25\nbad\na (x.py:3);c -2\n"), randomFolded(dice, 300),
                                   labelledProfile(), awkwardSpans()}) {
    const std::string snapshot = snapshotOf({{"test", bytes}});
    for (const size_t chunkSize : {kAtOnce, size_t{7}})
      CHECK(everythingIn(*sessionOf(snapshot, chunkSize)) == everythingIn(*sessionOf(bytes)));
    CHECK(snapshotOf({{"other name", snapshot}}) == snapshot);
  }
}

TEST_CASE("a snapshot keeps its title, note and view") {
  const Document document = load(snapshotOf({{"cpu", "a 1\n"}}, R"({"search":"a"})", {.title = "T", .note = "N"}));
  const SnapshotHeader header = document.header.value_or(SnapshotHeader{});
  CHECK(concat(document.format, header.name, header.title, header.note, header.viewState) ==
        R"(snapshotcpuTN{"search":"a"})");
  CHECK_THROWS_WITH(snapshotOf({{"cpu", "a 1\n"}}, R"({"metric":"heap"})"), Contains("no metric \"heap\""));
}

TEST_CASE("snapshots merge to the same totals in any order and grouping") {
  const auto timeIn = [](const std::string& unit, int64_t value) {
    Pprof pprof = Pprof().type("wall", unit).location(1, {"f"});
    return pprof.sample({1}, {value}, pprof.label("k", unit)).bytes();
  };
  const std::array<NamedFiles, 2> sets = {
      NamedFiles{{"a", timeIn("milliseconds", 2)}, {"b", timeIn("microseconds", 30)}, {"c", timeIn("seconds", 1)}},
      NamedFiles{{"a", requestText({spanText(1, 0, "root", 0, 90)})},
                 {"b", requestText({spanText(2, 1, "call", 10, 50)})},
                 {"c", requestText({spanText(3, 2, "leaf", 20, 30)})}}};
  for (NamedFiles files : sets) {
    const std::string expected = everythingIn(*sessionOfAll(files));
    while (std::ranges::next_permutation(files).found) {
      const std::string two = snapshotOf({{"x", snapshotOf({files[0]})}, {"y", snapshotOf({files[1]})}});
      const std::string actual = everythingIn(*sessionOfAll({{"z", snapshotOf({files[2]})}, {"two", two}}));
      // The warnings that each part had alone are not those of the whole.
      CHECK(actual.substr(0, actual.find("\"warnings\"")) == expected.substr(0, expected.find("\"warnings\"")));
      CHECK(actual.substr(actual.find("\"nodes\"")) == expected.substr(expected.find("\"nodes\"")));
    }
  }
}

TEST_CASE("a snapshot of a newer version is refused by that name") {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(schema::CreateHeader(builder, kSnapshotVersion + 1), "FLML");
  CHECK(refusalOf({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()}) ==
        Contains("format version 3, from a newer Flamelet"));
}

TEST_CASE("a snapshot that is cut short is refused, and one with any byte changed is refused or can be used") {
  for (const std::string& bytes : {labelledProfile(), awkwardSpans()}) {
    const std::string snapshot = snapshotOf({{"test", bytes}});
    for (size_t size = 8; size + 8 < snapshot.size(); size += 3)
      REQUIRE(refusalOf(snapshot.substr(0, size)) == Contains("damaged"));
    int outOfRange = 0;
    for (size_t at = 8; at < snapshot.size(); ++at) {
      std::string changed = snapshot;
      changed[at] = static_cast<char>(changed[at] ^ (at % 2 == 0 ? 0x21 : 0x84));
      const Result<Document> document = tryLoad(changed);
      if (document) REQUIRE(everythingIn(*sessionOf(changed)).contains("\"nodes\""));
      outOfRange += !document && document.error().message.contains("out of range") ? 1 : 0;
    }
    CHECK(outOfRange > 50);
  }
}

TEST_CASE("a redacted profile has no label value, path or file name, and its view has the same numbers") {
  const NamedFiles files = {{"private.pb", labelledProfile()}};
  const std::string snapshot = snapshotOf(
      files,
      R"({"search":"acme","groupByLabel":"tenant","zoom":{"frame":["tenant=acme-corp"]},"selector":"tenant!=globex"})",
      {.redact = true});
  for (const std::string_view secret : {"acme", "globex", "private"}) CHECK_FALSE(snapshot.contains(secret));
  const std::string state = load(snapshot).header.value_or(SnapshotHeader{}).viewState;
  CHECK(orFail(sessionOf(snapshot)->runCommand("top", state, {}))
            .starts_with(R"({"metric":"objects","unit":"count","total":-1,)"));

  const std::string stacks = snapshotOf(
      {{"t", "run (/home/private/a.py:3);run "
             "(lib/private/a.py:3);/opt/private/b.py:f:2;[/usr/private/libc.so];net/http.serve;operator/ 1\n"}},
      "{}", {.redact = true});
  CHECK(showSamples(profileOf(stacks)) ==
        "run (file1.py:3) > run (file2.py:3) > file3.py:f:2 > [stdlib/file4.so] > net/http.serve > operator/ = 1\n");
}

TEST_CASE("a path is left out whole, wherever it stands in a name") {
  const std::string stacks =
      snapshotOf({{"t", "require('/private/a.php');{main},/private/a.php;/My (old)/private/a.js;/[private]/p.js:render;"
                        "node:fs:read:12 1\n"}},
                 "{}", {.redact = true});
  CHECK(showSamples(profileOf(stacks)) ==
        "require('file1.php') > {main},file1.php > file2.js > file3.js:render > node:fs:read:12 = 1\n");
}

TEST_CASE("a view that redaction would change or give away is left out, and that is said") {
  for (const auto& [bytes, state] :
       {std::pair(labelledProfile(), R"({"transforms":[{"kind":"drop","pattern":"acme"}]})"),
        std::pair(awkwardSpans(), R"({"selector":"user=alice"})")}) {
    const Exported exported = orFail(sessionOf(bytes)->exportAs(ExportKind::Snapshot, state, {.redact = true}));
    CHECK(exported.loss.contains("opens without them"));
    CHECK(load(exported.bytes).header.value_or(SnapshotHeader{}).viewState ==
          R"({"metric":null,"unit":null,"view":"flame"})");
  }
}

TEST_CASE("redacted profiles are not merged, since each numbers its stand-ins for itself") {
  std::vector<Document> files;
  files.push_back(load("a 1\n"));
  files.push_back(load(snapshotOf({{"t", snapshotOf({{"t", "a 1\n"}}, "{}", {.redact = true})}}, "{}", {})));
  CHECK(merge(files).error().message.contains("is redacted"));
}

TEST_CASE("redacted spans have no attributes, in the data, the view or the warnings, and keep their times") {
  const std::string snapshot = snapshotOf(
      {{"private.json", awkwardSpans()}},
      R"({"split":"user","selector":"user!=alice-too, span.error=false","selection":{"function":"web: GET /private"}})",
      {.redact = true});
  for (const std::string_view secret : {"alice", "private", "it broke"}) CHECK_FALSE(snapshot.contains(secret));
  CHECK(load(snapshot).header.value_or(SnapshotHeader{}).viewState ==
        toJson(orFail(parseViewState(R"({"selector":"span.error=\"false\"","selection":{"function":"web: GET"}})"))));
  const auto spansIn = [](std::string_view bytes) {
    const std::string report = orFail(sessionOf(bytes)->runCommand("trace", "{}", {}));
    return report.substr(0, report.find("\"findings\""));
  };
  CHECK(spansIn(snapshot) == spansIn(awkwardSpans()));
}

} // namespace
} // namespace flamelet
