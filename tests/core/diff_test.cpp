#include "compared.h"

#include <numeric>

namespace flamelet {
namespace {

// A made-up program: `main` calls `suspect` and four other handlers, which share twenty leaves of unequal cost.
class Program {
public:
  Program(Dice& dice, double suspectShare) {
    for (int handler = 0; handler < 5; ++handler) {
      std::vector<double> costs(12);
      for (double& cost : costs) cost = 1 + std::pow(dice.below(100) / 25.0, 2);
      const double sum = std::accumulate(costs.begin(), costs.end(), 0.0);
      for (size_t call = 0; call < costs.size(); ++call) {
        stacks_.push_back(concat("main;", handler == 0 ? "suspect" : concat("handler", handler), ";step", handler,
                                 call % 4, ";leaf", dice.below(20)));
        shares_.push_back(costs[call] / sum * (handler == 0 ? suspectShare : (1 - suspectShare) / 4));
      }
    }
  }

  void slow(std::string_view part, double factor) {
    for (size_t index = 0; index < stacks_.size(); ++index)
      shares_[index] *= (stacks_[index] + ';').contains(concat(part, ';')) ? factor : 1;
  }

  // What a profiler would write that took about this many samples of the program as it first was.
  std::string record(Dice& dice, double samples) const {
    std::string text;
    for (size_t index = 0; index < stacks_.size(); ++index) {
      int count = 0;
      for (double time = 0; (time -= std::log((dice.below(1U << 24U) + 0.5) / (1U << 24U))) < shares_[index] * samples;)
        ++count;
      text += concat(stacks_[index], ' ', count, '\n');
    }
    return text;
  }

private:
  std::vector<std::string> stacks_;
  std::vector<double> shares_;
};

TEST_CASE("a profile's diff with itself is empty, and swapping the sides flips every verdict") {
  Dice dice(7);
  for (int round = 0; round < 10; ++round) {
    Program program(dice, 0.3);
    const std::string base = program.record(dice, 5000);
    program.slow("suspect", 1.6);
    program.slow("handler2", 0.4);
    const std::string next = program.record(dice, 7000);
    CHECK_FALSE(Compared({base, base}, 1).showsAnyChange());
    std::map<std::string, Verdict> flipped = Compared({next, base}, 1).changes();
    for (auto& [name, verdict] : flipped) verdict = verdict == Verdict::More ? Verdict::Less : Verdict::More;
    CHECK_FALSE(flipped.empty());
    CHECK(Compared({base, next}, 1).changes() == flipped);
  }
}

TEST_CASE(
    "doubling a subtree of 10%, 50% or 80% is one regression, in the calls of that subtree, and nothing improves") {
  Dice dice(8);
  for (const double share : {0.1, 0.5, 0.8}) {
    for (int round = 0; round < 5; ++round) {
      CAPTURE(share);
      Program program(dice, share);
      const std::string base = program.record(dice, 5000);
      program.slow("suspect", 2);
      const Compared compared({base, program.record(dice, 5000)}, 1);
      CHECK(compared.regressions() == "main");
      CHECK(compared.calledMoreOften() == Path{"suspect"});
      CHECK(
          std::ranges::none_of(compared.changes(), [](const auto& change) { return change.second == Verdict::Less; }));
      CHECK(compared.diff.otherScale.has_value() >= (share > 0.2));
    }
  }
}

TEST_CASE("two causes are two rows, and one function that grew under many callers is one") {
  Dice dice(9);
  const Program program(dice, 0.2);
  const std::string base = program.record(dice, 20000);
  Program twoCauses = program;
  twoCauses.slow("step00", 3);
  twoCauses.slow("step31", 2);
  CHECK(Compared({base, twoCauses.record(dice, 20000)}, 1).regressions() == "suspect handler3");
  Program twoCallees = program;
  twoCallees.slow("suspect", 3);
  twoCallees.slow("handler3", 2);
  CHECK(Compared({base, twoCallees.record(dice, 20000)}, 1).calledMoreOften() == Path{"suspect", "handler3"});
  const auto scattered = [&](int each) {
    std::string text = base;
    for (int caller = 0; caller < 40; ++caller)
      text += concat("main;handler", 1 + (caller % 4), ";site", caller, ";escape ", each, '\n');
    return text;
  };
  CHECK(Compared({scattered(5), scattered(55)}, 1).regressions() == "escape");
}

TEST_CASE("a subtree that doubled is one row, even where one child carries most of it") {
  const auto recording = [](int factor) {
    return concat("main;task;big ", 4100 * factor, "\nmain;task;small ", 900 * factor,
                  "\nmain;a 1001\nmain;b 900\nmain;c 800\nmain;d 700\n");
  };
  CHECK(Compared({recording(1), recording(2)}, 1).presenter->causes().regressions.size() == 1);
}

TEST_CASE("growth in a preemption frame is charged to its caller") {
  Dice dice(10);
  const std::string base = Program(dice, 0.2).record(dice, 2000);
  CHECK(Compared({base, base + "main;spin 20\nmain;spin;runtime.asyncPreempt 400\n"}, 1).regressions() == "spin");
}

TEST_CASE("a recording twice as long reports nothing, under a headline about its scale") {
  Dice dice(11);
  const Program program(dice, 0.2);
  const Compared compared({program.record(dice, 3000), program.record(dice, 6000)}, 1);
  CHECK_FALSE(compared.showsAnyChange());
  CHECK(compared.diff.noise.scale == doctest::Approx(2).epsilon(0.05));
  CHECK(diffCaveats(*compared.presenter, compared.diff).at(0).kind == "scale");
}

TEST_CASE("other hashes, line numbers and lambda numbers are no change") {
  const auto build = [](char digit) {
    return concat("main;app::run::h", std::string(16, digit), " 500\nmain;work (a.py:", digit,
                  ") 400\nmain;B.lambda$run$", digit, " 300\n");
  };
  CHECK_FALSE(Compared({build('1'), build('2')}, 1).showsAnyChange());
  CHECK(Compared({build('1'), build('2')}, 1, {.by = GroupBy::Raw}).showsAnyChange());
}

TEST_CASE("the scales: none, share, and a rate that needs durations; few shared functions mean none") {
  const std::vector<std::string> sides = {"a 100\nb 100\n", "a 100\nb 500\n"};
  CHECK(Compared(sides, 1).diff.scaleKind == ScaleKind::None);
  CHECK(Compared(sides, 1, {}, ScaleKind::Share).diff.noise.scale == 3);
  CHECK_THROWS_WITH(Compared(sides, 1, {}, ScaleKind::Rate), Contains("how long each recording ran"));
}

TEST_CASE("without counts a change is unknown, until several recordings give a spread") {
  const Query inBytes{.unit = "bytes"};
  CHECK(Compared({"a 100\nb 100\n", "a 100\nb 150\n"}, 1, inBytes).changes().at("b self") == Verdict::Unknown);
  const auto run = [](int steady, int wild) {
    return concat("steady ", steady, "\nwild ", wild, "\nc 1000\nd 1000\ne 1000\n");
  };
  const std::map<std::string, Verdict> changes =
      Compared({run(1000, 900), run(1010, 1100), run(990, 1000), run(2000, 1000), run(2020, 1200), run(1980, 1100)}, 3,
               inBytes)
          .changes();
  CHECK(changes.at("steady self") == Verdict::More);
  CHECK_FALSE(changes.contains("wild self"));
}

TEST_CASE("a frame that only the base has keeps its width in the diff graph") {
  const auto session = sessionOf("main;kept 300 300\nmain;gone 100 0\n");
  orFail(applyState(*session, R"({"compare":{"base":{"metric":"before"},"new":{"metric":"after"}}})"));
  const VisibleBoxes picture = paneOf(*session).picture({.firstRow = 2});
  CHECK(listOf(picture.edges) == std::vector<double>{0, 0.75, 0.75, 1});
  CHECK(listOf(picture.colors) == std::vector<uint8_t>{kNeutralColor, kLessColors + 2});
  CHECK(toJson(picture.annotations).contains(R"("note":"removed")"));
}

TEST_CASE("finding no regression in few samples says that they are few") {
  const auto verdictOn = [](const std::string& stacks) {
    return findingsIn(*Compared({stacks, stacks}, 1).presenter).at(0);
  };
  CHECK(verdictOn("main;a 61\nmain;b 26\n").detail == "A side has only 87 samples, so only a large change could.");
  CHECK(verdictOn("main;a 6101\nmain;b 2600\n").detail.empty());
}

// docs/comparing.md quotes what these two print.
TEST_CASE("simulation: at most 5% of unchanged pairs show any change") {
  constexpr int kPairs = 100;
  Dice dice(12);
  for (const auto& [base, next, recordings] :
       {std::tuple(1000, 1000, 1), {1000, 3000, 1}, {10000, 10000, 1}, {1000, 1000, 3}}) {
    int alarms = 0;
    for (int pair = 0; pair < kPairs; ++pair) {
      const Program program(dice, 0.2);
      std::vector<std::string> texts(static_cast<size_t>(2) * recordings);
      for (int index = 0; index < 2 * recordings; ++index)
        texts[index] = program.record(dice, index < recordings ? base : next);
      alarms += Compared(texts, recordings).showsAnyChange() ? 1 : 0;
    }
    MESSAGE(recordings, " x ", base, " against ", recordings, " x ", next, " samples: ", alarms, " false alarms in ",
            kPairs, " pairs");
    CHECK(alarms <= kPairs / 20);
  }
}

TEST_CASE("simulation: the smallest growth of a 10% subtree that is found 9 times in 10") {
  constexpr int kPairs = 40;
  Dice dice(13);
  const auto isFoundOften = [&](int samples, int points) {
    int missed = 0;
    for (int pair = 0; pair < kPairs && missed <= kPairs / 10; ++pair) {
      Program program(dice, 0.1);
      const std::string base = program.record(dice, samples);
      program.slow("suspect", 1 + (points / 10.0));
      const Compared compared({base, program.record(dice, samples)}, 1);
      const auto isThroughSuspect = [&](const Cause& row) {
        return std::ranges::count(compared.presenter->pathOf(row.path), "suspect") > 0;
      };
      missed += std::ranges::any_of(compared.presenter->causes().regressions, isThroughSuspect) ? 0 : 1;
    }
    return missed <= kPairs / 10;
  };
  for (const auto& [samples, atMost] : {std::pair(1000, 12), {10000, 4}}) {
    int points = 1;
    while (points <= atMost && !isFoundOften(samples, points)) ++points;
    MESSAGE(samples, " samples a side: ", points, "% of the total");
    CHECK(points <= atMost);
  }
}

} // namespace
} // namespace flamelet
