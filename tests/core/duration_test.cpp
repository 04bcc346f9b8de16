// A recording's duration is only set beside the samples that were taken in it.
#include "pprof_writer.h"

namespace flamelet {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

std::string recordedFor(int64_t seconds) {
  return cpuProfile().location(1, {"f"}).sample({1}, {kSecond}).add(number(10, seconds * kSecond)).bytes();
}

// As `pprof -diff_base` writes two busy recordings: the base negated, and the durations added up.
std::string diffBase() {
  Pprof pprof = cpuProfile().location(1, {"f"}).add(number(10, 30 * kSecond));
  pprof.sample({1}, {-10 * kSecond}, pprof.label("pprof::base", "true"));
  for (const std::string region : {"eu", "us"}) pprof.sample({1}, {5 * kSecond}, pprof.label("region", region));
  return pprof.bytes();
}

// The scale line and the findings of a comparison by rate.
std::string byRate(Session& session, std::string_view sides) {
  const std::string applied = orFail(applyState(session, concat(R"({"compare":{"scale":"rate",)", sides, "}}")));
  return applied + answerOf(session, "findings");
}

int64_t exportedSeconds(Session& session, std::string_view state) {
  const Profile copy = profileOf(orFail(session.exportAs(ExportKind::Pprof, state, {})).bytes);
  return copy.recordings.begin()->durationNs.value_or(0) / kSecond;
}

constexpr std::string_view kOwnSides =
    R"("base":{"selector":"pprof::base=\"true\""},"new":{"selector":"pprof::base=\"\""})";

TEST_CASE("a rate is not taken from the summed duration of a -diff_base file") {
  const auto beside = sessionOfAll({{"a", recordedFor(10)}, {"b", diffBase()}}, 1);
  for (const std::string& shown : {byRate(*sessionOf(diffBase()), kOwnSides),
                                   byRate(*beside, R"("base":{"files":["a"]},"new":{"files":["b"]})")}) {
    CHECK(shown.contains("scale none ×1.00"));
    CHECK(shown.contains("no-rate"));
  }
  // Two parts of one side ran for the same time, whatever that was.
  const std::string parts =
      byRate(*sessionOf(diffBase()), R"("base":{"selector":"region=eu"},"new":{"selector":"region=us"})");
  CHECK(parts.contains("scale rate ×1.00"));
  CHECK_FALSE(parts.contains("no-rate"));
}

TEST_CASE("a small difference between two busy recordings is not an idle process") {
  Pprof pprof = cpuProfile().location(1, {"f"}).add(number(10, 30 * kSecond));
  pprof.sample({1}, {-14 * kSecond}, pprof.label("pprof::base", "true")).sample({1}, {15 * kSecond});
  CHECK_FALSE(orFail(sessionOf(pprof.bytes())->runCommand("findings", "{}", {})).contains("mostly-idle"));
}

TEST_CASE("a pprof export has the duration of the recordings that it holds, or none") {
  const auto merged = sessionOfAll({{"a", recordedFor(10)}, {"b", recordedFor(20)}});
  CHECK(exportedSeconds(*merged, "{}") == 30);
  CHECK(exportedSeconds(*merged, R"({"selector":"file=b"})") == 20);
  CHECK(exportedSeconds(*merged, R"({"compare":{"base":{"files":["a"]},"new":{"files":["b"]}}})") == 30);

  const auto both = sessionOf(diffBase());
  CHECK(exportedSeconds(*both, concat(R"({"compare":{)", kOwnSides, "}}")) == 30);
  CHECK(exportedSeconds(*both, R"({"selector":"pprof::base=\"\""})") == 0);
  CHECK(exportedSeconds(*both, R"({"selector":"pprof::base=\"true\""})") == 0);

  const auto timed =
      sessionOf("app 1 1.0: 1000 cpu-clock:\n\t1f f (/app)\n\napp 1 9.0: 1000 cpu-clock:\n\t1f f (/app)\n\n");
  CHECK(exportedSeconds(*timed, "{}") == 8);
  CHECK(exportedSeconds(*timed, R"({"range":{"from":1,"to":3}})") == 0);
}

} // namespace
} // namespace flamelet
