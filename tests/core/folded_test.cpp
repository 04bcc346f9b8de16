#include "support.h"

#include <sstream>

namespace flamelet {
namespace {

std::string samplesIn(std::string_view text) { return showSamples(profileOf(text)); }

TEST_CASE("folded lines keep their order, and the weight is taken from the right") {
  CHECK(samplesIn("main;do work(int, 2) 3\nmain 1.5\nmain;do work(int, 2)\t-4") ==
        "main > do work(int, 2) = 3\nmain = 1.5\nmain > do work(int, 2) = -4\n");
}

TEST_CASE("an annotation becomes the frame's kind and leaves its name") {
  CHECK(samplesIn("a_[j];b_[i];c_[k];d_[w];e_[x];_[k] 1\n") == "a [j] > b [i] > c [k] > d [w] > e_[x] > _[k] = 1\n");
}

TEST_CASE("bcc's separators are not functions, and what follows two dashes is the waker") {
  CHECK(samplesIn("app;-;read;-; 2\napp;read 1\napp;--;read 3\napp;read 4\n") ==
        "app > read = 2\napp > read = 1\napp > read [w] = 3\napp > read = 4\n");
}

TEST_CASE("a weight with no stack counts in the total only") {
  CHECK(samplesIn(" 5\na 1\n") == " = 5\na = 1\n");
  CHECK(showTable(" 5\na 1\n") == "a 1/1\n");
}

TEST_CASE("two counts on every line are before and after") {
  const Profile profile = profileOf("a;b 1 2\na;worker 7 3 4\n");
  CHECK(showSamples(profile) == "a > b = 1 2\na > worker 7 = 3 4\n");
  CHECK(profile.metrics[0].name == "before");
  CHECK(profile.metrics[profile.defaultMetric].name == "after");
}

TEST_CASE("a name that ends in a number is a name once any line has one count") {
  CHECK(samplesIn("a;worker 1 20\na 5\nb 6\n") == "a > worker 1 = 20\na = 5\nb = 6\n");
  CHECK(showWarnings(load("a;worker 1 20\na 5\nb 6\n").warnings).empty());
  CHECK(showWarnings(load("m;a 1 2\nm;b 3 4\nm;c 5").warnings) == "ambiguous-counts 2");
}

TEST_CASE("lines without a weight are counted, and the first is named") {
  const Document document = load("# a comment 100\na;b 1\n\nnot a stack\r\na;c 12V.4\na inf\na;d 2\n");
  CHECK(showSamples(*document.content.profile) == "a > b = 1\na > d = 2\n");
  CHECK(showWarnings(document.warnings) == "doubtful-format 1, skipped-lines 3");
  CHECK(document.warnings.list()[1].message.contains("line 4: \"not a stack\""));
}

TEST_CASE("a first line that could be a banner is read, and pointed out") {
  CHECK(showWarnings(load("Sampling process 4711\nmain;a 1\n").warnings) == "possible-banner 1");
  CHECK(showWarnings(load("Thread one 4\nThread one;a 1\n").warnings).empty());
}

TEST_CASE("Austin's header gives the metric and its unit") {
  const Profile profile = profileOf("# austin: 3.3.0\n# mode: wall\nP1;T1;f 100\n");
  CHECK(profile.metrics[0].name == "wall");
  CHECK(profile.metrics[0].unit == "microseconds");
}

TEST_CASE("a folded file reads the same however it was saved") {
  const std::string expected = "é > 🔥 = 1\né = 2\n";
  CHECK(samplesIn("é;🔥 1\r\né 2\r\n") == expected);
  CHECK(samplesIn("é;🔥 1\ré 2\r") == expected);
  CHECK(samplesIn("\xef\xbb\xbfé;🔥 1\n\n  é 2  ") == expected);
}

TEST_CASE("a byte that is not UTF-8 is replaced, with a warning") {
  const Document document = load("m;caf\xe9 1\n");
  CHECK(showSamples(*document.content.profile) == "m > caf\ufffd = 1\n");
  CHECK(showWarnings(document.warnings) == "invalid-utf8 1");
}

TEST_CASE("a total past 2^53 is flagged as rounded") {
  CHECK(showWarnings(load("m;a 9007199254740991\n").warnings).empty());
  CHECK(showWarnings(load("m;a 9007199254740991\nb 2\n").warnings) == "inexact-values 1");
}

TEST_CASE("the folded fast path agrees with a plain split, wherever the chunks end") {
  Dice dice(1);
  std::string text = randomFolded(dice, 3000);
  std::string expected;
  std::istringstream lines(std::exchange(text, ""));
  for (std::string line; std::getline(lines, line);) {
    text += line + "\r\n";
    for (const char byte : line) expected += byte == ';' ? " > " : concat(byte, byte == ' ' ? "= " : "");
    expected += '\n';
  }
  REQUIRE(text.size() > 2 * 65536);
  for (const size_t chunkSize : {kAtOnce, size_t{1}, size_t{17}, size_t{4096}}) {
    const Document document = load(text + "oops", chunkSize);
    CHECK(showSamples(*document.content.profile) == expected);
    CHECK(document.warnings.list().at(0).message.contains("line 3001:"));
  }
}

} // namespace
} // namespace flamelet
