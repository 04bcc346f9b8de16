#include "pprof_writer.h"
#include "trace_text.h"

namespace flamelet {
namespace {

Exported exported(std::string_view bytes, ExportKind kind, std::string_view state = R"({"by":"raw"})") {
  return orFail(sessionOf(bytes)->exportAs(kind, state, {}));
}

TEST_CASE("folded and pprof exports read back as they were") {
  Dice dice(5);
  for (const std::string& text : {randomFolded(dice, 200), std::string("a;step 2; 5\n;# b;c -3\n; 7\n")}) {
    for (const ExportKind kind : {ExportKind::Folded, ExportKind::Pprof}) {
      const Exported copy = exported(text, kind);
      CHECK(showTable(copy.bytes) == showTable(text));
      CHECK(orFail(sessionOf(copy.bytes)->runCommand("top", "{}", {})) ==
            orFail(sessionOf(text)->runCommand("top", "{}", {})));
      CHECK(copy.loss.empty());
    }
  }
  CHECK(exported("a;b_[k] 0.5\n", ExportKind::Folded).bytes == "a;b_[k] 0.5\n");
}

TEST_CASE("an export is of what is filtered, and leaves the view as it was") {
  const auto session = sessionOf("a;b 1\na;c 2\n");
  orFail(applyState(*session, R"({"search":"b"})"));
  CHECK(
      orFail(session->exportAs(ExportKind::Folded, R"({"transforms":[{"kind":"focus","function":"c"}]})", {})).bytes ==
      "c 2\n");
  CHECK(answerOf(*session, "hit", 0).contains(R"("path":["a","b"])"));
}

TEST_CASE("a diff is two counts in folded, and a negated base in pprof") {
  constexpr std::string_view kSides = R"({"compare":{"base":{"metric":"before"},"new":{"metric":"after"}}})";
  CHECK(exported("a 1 2\nb 3 0\n", ExportKind::Folded, kSides).bytes == "a 1 2\nb 3 0\n");
  const Profile profile = profileOf(exported("a 1 2\n", ExportKind::Pprof, kSides).bytes);
  CHECK(showSamples(profile) == "a = 2\na = -1\n");
  CHECK(sessionOf(exported("a 1 2\n", ExportKind::Pprof, kSides).bytes)->files().sides.has_value());
}

TEST_CASE("what a format cannot hold is said") {
  const Exported rounded = exported("a 0.4\nb 0.4\nc 1.2\n", ExportKind::Pprof);
  CHECK(showSamples(profileOf(rounded.bytes)) == "a = 0\nb = 1\nc = 1\n");
  CHECK(rounded.loss.contains("rounded"));
  CHECK(showSamples(profileOf(exported("a 0.5\n", ExportKind::Pprof, R"({"unit":"milliseconds"})").bytes)) ==
        "a = 500000\n");
  CHECK(exported("a -1\nb 2\n", ExportKind::Speedscope).loss.contains("negative"));
  const Exported renamed = exported(otlpOf("db|begin; commit|0|5"), ExportKind::Folded);
  CHECK(renamed.bytes == "db: begin: commit 5\n");
  CHECK(renamed.loss.contains("semicolons"));
}

TEST_CASE("speedscope gets the samples in their order") {
  CHECK(
      exported("b;c 2\na 1\nb 3\n", ExportKind::Speedscope)
          .bytes.ends_with(
              R"("shared":{"frames":[{"name":"b"},{"name":"c"},{"name":"a"}]},"profiles":[{"type":"sampled","name":"samples","unit":"none","startValue":0,"endValue":6,"samples":[[0,1],[2],[0]],"weights":[2,1,3]}]})"));
}

TEST_CASE("in CSV a name that a spreadsheet would run stays text, and a number stays a number") {
  CHECK(exported("=cmd|'/c calc'!A0 3\n\"quoted\", too -2\n@x 1\n", ExportKind::Csv).bytes ==
        "\"name\",\"file\",\"self (count)\",\"total (count)\",\"origin\",\"own (count)\"\r\n"
        "\"'=cmd|'/c calc'!A0\",\"\",3,3,\"own\",3\r\n\"\"\"quoted\"\", "
        "too\",\"\",-2,-2,\"own\",-2\r\n\"'@x\",\"\",1,1,\"own\",1\r\n");
}

TEST_CASE("each table of spans is CSV too") {
  const std::string spans = otlpOf("web|get|0|10\n db|query|2|5|error");
  CHECK(exported(spans, ExportKind::Csv, R"({"view":"time"})")
            .bytes.ends_with("\"0000000000000002\",\"0000000000000001\",\"db\",\"query\",2,3,3,0,3,1\r\n"));
  CHECK(exported(spans, ExportKind::Csv, R"({"view":"services"})").bytes.ends_with("\"db\",1,3,3,3,1,1,3\r\n"));
  CHECK(exported(spans, ExportKind::Csv, R"({"view":"traces"})")
            .bytes.ends_with(concat("\"web: get\",\"", toHex(1, 32), "\",\"\",10,2,1,0\r\n")));
}

TEST_CASE("an SVG is of the zoom, and a name in it stays text") {
  const std::string svg =
      exported("a;</title><script>x\x1b 1\na;b 3\n", ExportKind::Svg, R"({"zoom":{"from":0.5,"to":1}})").bytes;
  CHECK(svg.contains(
      R"(<title>&#60;/title&#62;&#60;script&#62;x\u001b (1, 25.0%)</title><rect x="600.0" y="60" width="599.5")"));
  CHECK_FALSE(svg.contains("<script"));
  CHECK(refusalOf(svg) == Contains("Flamelet drew this"));
}

TEST_CASE("a range applies to every metric of a pprof export") {
  const std::string text = "a 1 1.000000: 5 cycles:\n\t1 early (/x)\n\na 1 2.000000: 7 cycles:\n\t1 late (/x)\n\n";
  CHECK(showSamples(profileOf(exported(text, ExportKind::Pprof, R"({"range":{"from":0.5}})").bytes)) == "late = 1 7\n");
}

TEST_CASE("a pprof export keeps its source's period type, whichever metric is shown, also through a snapshot") {
  Pprof source =
      Pprof().type("alloc_objects", "count").type("alloc_space", "bytes").location(1, {"f"}).sample({1}, {1, 8});
  source.add(nested(11, number(1, source.text("space")) + number(2, source.text("bytes"))) + number(12, 4096));
  for (const std::string& bytes : {source.bytes(), exported(source.bytes(), ExportKind::Snapshot).bytes}) {
    const Recording copy =
        *profileOf(exported(bytes, ExportKind::Pprof, R"({"metric":"alloc_objects"})").bytes).recordings.begin();
    CHECK(concat(copy.periodType, ' ', copy.periodUnit, ' ', copy.period.value_or(0)) == "space bytes 4096");
  }
}

TEST_CASE("an export holds no name or binary that was dropped or filtered out") {
  const std::string text =
      "a 1 1.000000: c:\n\t1 work (/x)\n\nb 2 2.000000: c:\n\t1 secret_job (/secret_lib)\n\t2 work (/x)\n\n";
  for (const std::string_view state : {R"({"transforms":[{"kind":"drop","function":"secret_job"}]})",
                                       R"({"transforms":[{"kind":"merge","function":"secret_job"}]})",
                                       R"({"selector":"process=a"})", R"({"range":{"to":0.5}})"}) {
    for (const ExportKind kind :
         {ExportKind::Folded, ExportKind::Pprof, ExportKind::Speedscope, ExportKind::Svg, ExportKind::Csv}) {
      const std::string bytes = exported(text, kind, state).bytes;
      CHECK(bytes.contains("work"));
      CHECK_MESSAGE(!bytes.contains("secret"), std::string(state), static_cast<int>(kind));
    }
  }
}

TEST_CASE("the caption of a diff's picture names the colours that it has") {
  CHECK(exported("m;a 1 2\n", ExportKind::Svg, R"({"compare":{"base":{"metric":"before"},"new":{"metric":"after"}}})")
            .bytes.contains("orange is more"));
}

} // namespace
} // namespace flamelet
