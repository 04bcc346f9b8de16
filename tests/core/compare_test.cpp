#include "compare/transitions.h"
#include "snapshot/snapshot.h"
#include "support.h"

namespace flamelet {
namespace {

double shownTotal(Session& session, const ViewState& state) {
  return signedTotal(orFail(session.cache().query(state)).presenter->result().metric);
}

NewSide newSideIn(Session& session, std::string_view state) {
  return newSideOf(session.files(), orFail(parseViewState(state)), compileWithStdRegex);
}

constexpr std::string_view kOldAgainstNew =
    R"json({"compare":{"base":{"files":["old"]},"new":{"files":["new (1)"]}}})json";

std::string snapshotOfComparison() {
  const auto session = sessionOfAll({{"old", "m;a 1\n"}, {"new (1)", "m;a 10\n"}}, 1);
  return orFail(session->exportAs(ExportKind::Snapshot, kOldAgainstNew, {})).bytes;
}

TEST_CASE("ending a comparison keeps the inputs of whichever side is new") {
  const auto session = sessionOfAll({{"old", "a 1\n"}, {"new (1)", "a 10\n"}}, 1);
  CHECK(newSideIn(*session, kOldAgainstNew).inputs == std::vector<size_t>{1});
  CHECK(newSideIn(*session, R"json({"compare":{"base":{"files":["new (1)"]},"new":{"files":["old"]}}})json").inputs ==
        std::vector<size_t>{0});
}

TEST_CASE("ending a snapshot's comparison filters its base out, whatever the recordings are called") {
  const auto session = sessionOf(snapshotOfComparison());
  const ViewState ended = endComparison(session->files(), session->cache(), newSideIn(*session, kOldAgainstNew));
  CHECK(shownTotal(*session, ended) == 10);
  CHECK_FALSE(orFail(session->cache().query(ended)).addsSides);
  CHECK(orFail(session->cache().query({})).addsSides);
}

TEST_CASE("a snapshot of a comparison contributes only its new side to another, with a warning") {
  const std::string snapshot = snapshotOfComparison();
  const NewSide side = newSideIn(*sessionOf(snapshot), kOldAgainstNew);
  const auto session = sessionOfAll({{"third", "m;a 100\n"}, {"both", snapshot}}, 1);
  CHECK(showWarnings(session->document().warnings) == "two-sided-file 1");
  const ViewState state = compareWithBase(session->files(), session->cache(), side);
  CHECK(orFail(session->runCommand("diff", toJson(state), {})).contains(R"("baseTotal":100,"newTotal":10,)"));
}

TEST_CASE("a snapshot knows its two sides whatever its view shows, and when it is redacted") {
  const auto session = sessionOfAll({{"old", "a 1\n"}, {"new", "a 10\n"}}, 1);
  for (const std::string_view view :
       {R"({"selector":"file=new"})", R"({"compare":{"base":{"files":["new"]},"new":{"files":["new"]}}})"}) {
    for (const bool redact : {false, true}) {
      const auto again = sessionOf(orFail(session->exportAs(ExportKind::Snapshot, view, {.redact = redact})).bytes);
      CHECK(orFail(again->cache().query({})).addsSides);
      CHECK(shownTotal(*again, {.query = {.comparison = again->files().sides}}) == 10);
    }
  }
}

TEST_CASE("a first-release snapshot that compares within its new side still has two sides") {
  const Document document = load(snapshotOfComparison());
  const SnapshotHeader header{.viewState =
                                  R"json({"compare":{"base":{"files":["new (1)"]},"new":{"files":["new (1)"]}}})json"};
  const auto session = sessionOf(orFail(writeSnapshot(document.content, {}, header)));
  CHECK(session->files().sides.value_or(Comparison{}).base.files == std::vector<std::string>{"old"});
}

TEST_CASE("a speedscope file of two sides that is merged with another file does not hide it") {
  const auto session = sessionOfAll({{"old", "a 1\n"}, {"new (1)", "a 10\n"}}, 1);
  const std::string both = orFail(session->exportAs(ExportKind::Speedscope, kOldAgainstNew, {})).bytes;
  CHECK(sessionOf(both)->files().sides.has_value());
  CHECK_FALSE(sessionOfAll({{"both", both}, {"third", "a 100\n"}})->files().sides.has_value());
}

std::string diffAfterCompare(const NamedFiles& open, std::string_view state) {
  const NewSide side = newSideIn(*sessionOfAll(open), state);
  NamedFiles files = open;
  files.insert(files.begin(), {"base", "app 1 1.0: 100 cpu-clock:\n\t1 a (/x)\n"});
  const auto session = sessionOfAll(files, 1);
  return orFail(session->runCommand("diff", toJson(compareWithBase(session->files(), session->cache(), side)), {}));
}

TEST_CASE("Compare leaves the new side as it was, and does not filter the base away") {
  const NamedFiles open = {{"one", "web 2 1.0: 1 cpu-clock:\n\t1 a (/x)\n"},
                           {"two", "db 3 1.0: 10 cpu-clock:\n\t1 a (/x)\n"}};
  for (const std::string_view state :
       {R"({"compare":{"base":{"selector":"file!=two"},"new":{"selector":"file=two"}}})",
        R"({"compare":{"base":{"selector":"thread=~\"web.*\""},"new":{"selector":"thread=~\"db.*\""}}})",
        R"({"selector":"thread=~\"db.*\""})"})
    CHECK_MESSAGE(diffAfterCompare(open, state).contains(R"("baseTotal":100,"newTotal":10,)"), state);
}

TEST_CASE("a value that every sample has is not compared with an empty rest") {
  const auto session = sessionOfAll({{"old", "a 1\n"}, {"new (1)", "a 10\n"}}, 1);
  const ViewState state = orFail(parseViewState(kOldAgainstNew));
  const auto division =
      divide(session->cache().profileFor(state), state.query, "file=old", "file!=old", compileWithStdRegex);
  CHECK(division.error().message == "There is nothing to compare: no sample on the new side matches file=old.");
}

TEST_CASE("a view state is written as it was read") {
  const std::string full =
      R"({"version":1,"metric":"m","trace":"t","unit":"bytes","by":"file","selector":"a=b",)"
      R"("range":{"from":1,"to":2},"transforms":[{"kind":"drop","pattern":"x"}],"groupByLabel":"g",)"
      R"("compare":{"base":{"files":["a"]},"new":{"files":["b"]},"scale":"rate"},"view":"map",)"
      R"("inverted":true,"order":"alphabetical","orientation":"flame","zoom":{"frame":["a"]},)"
      R"("search":"s","selection":{"function":"f"},"sort":{"column":"name","descending":false},)"
      R"("correctSkew":true,"criticalPath":true,"focusSpan":"1","service":"v","split":"k","drill":["d"],)"
      R"("own":["o"],"color":"origin")";
  CHECK(toJson(orFail(parseViewState(full + '}'))).starts_with(full));
}

} // namespace
} // namespace flamelet
