#include "profile_text.h"

namespace flamelet {
namespace {

std::string svgBox(std::string_view title, std::string_view x, int y, std::string_view width,
                   std::string_view more = "") {
  return concat(R"html(<g onclick="zoom(this)"><title>)html", title, R"(</title><rect x=")", x, R"(" y=")", y,
                R"(" width=")", width, '"', more, "/></g>");
}

std::string svgOfBoxes(std::string_view boxes) {
  return concat(
      R"(<?xml version="1.0"?><svg><script><![CDATA[ a<b; "<title>x (9 samples, 1%)</title><rect/>" ]]></script>)",
      boxes, "</svg>");
}

TEST_CASE("a flame graph's stacks come from its boxes' places and its values from their titles, either way up") {
  for (const int step : {-16, 16}) {
    CHECK(showRead(svgOfBoxes(svgBox("f&lt;T&gt;(a, b) (250 samples, 25%)", "10.0", 100 + (2 * step), "25.0") +
                              svgBox("all (1,000 samples, 100%)", "10.0", 100, "100.0") +
                              svgBox("idle (100 samples, 10%)", "99.9", 100 + step, "10.1") +
                              svgBox("main (900 samples, 90%)", "10.0", 100 + step, "90.0"))) ==
          "main = 650\nidle = 100\nmain > f<T>(a, b) = 250\nlossy-picture 1");
  }
}

TEST_CASE("a box on the rounded edge of two goes to the one that has room for it") {
  CHECK(showRead(svgOfBoxes(svgBox("all (3 us, 100%)", "0", 0, "9") + svgBox("a (2 us, 1%)", "0", 1, "5") +
                            svgBox("b (1 us, 1%)", "5", 1, "0") + svgBox("x (2 us, 1%)", "0", 2, "5") +
                            svgBox("y (1 us, 1%)", "5", 2, "0"))) == "a > x = 2\nb > y = 1\nlossy-picture 1");
}

TEST_CASE("inferno's exact places are used, and a differential says what was read") {
  CHECK(showRead(svgOfBoxes(svgBox("all (4 samples, 100%)", "0%", 9, "100%", R"( fg:x="0" fg:w="4")") +
                            svgBox("a (3 samples, 75%; +2.00%)", "0%", 1, "0%", R"( fg:x="1" fg:w="3")"))) ==
        " = 1\na = 3\ndifferential-picture 1, lossy-picture 1");
}

TEST_CASE("an SVG of something else is refused") {
  CHECK(refusalOf("<svg><title>Logo</title></svg>") == Contains("not a flame graph"));
  CHECK(refusalOf(svgOfBoxes(svgBox("all (3 s, 100%)", "0", 0, "9") + svgBox("a (200 ms, 7%)", "0", 1, "1"))) ==
        Contains("mix the units"));
}

std::string asyncProfilerPage(std::string_view data) {
  std::string page = "<!DOCTYPE html>\n<a>async-profiler</a>\n<canvas></canvas>\n<script>\n";
  for (int color = 0; color < 7; ++color) page += "\t[0xb2e1b2, 20],\n";
  return concat(page, data, "</script></body></html>\n");
}

TEST_CASE("async-profiler's page is read in its plain form and in its packed one") {
  const std::string expected = "it's [j] = 2\nidle [k] = 3\nit's [j] > inner [i] = 3\nlossy-picture 1";
  CHECK(showRead(asyncProfilerPage("f(0,0,8,3,'all')\nf(1,0,5,1,'it\\'s')\nf(2,2,3,2,'inner')\nf(1,5,3,5,'idle')\n")) ==
        expected);
  CHECK(showRead(asyncProfilerPage(
            "const cpool = [\n'all',\n' idle',\n'!nner',\n'!t\\'s'\n];\nn(3,8)\nu(25,5)\nf(18,2,2,3)\nf(13,1,3)\n")) ==
        expected);
}

} // namespace
} // namespace flamelet
