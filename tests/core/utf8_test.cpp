#include "base/utf8.h"

#include <doctest/doctest.h>

namespace flamelet {
namespace {

TEST_CASE("each byte of an overlong, surrogate or unfinished sequence is replaced and counted") {
  Warnings warnings;
  CHECK(repairedUtf8("a long valid name: é🔥", warnings) == "a long valid name: é🔥");
  CHECK(warnings.list().empty());
  CHECK(repairedUtf8("é\xc0\x80|\xed\xa0\x80|\xf0\x9f", warnings) == "é\ufffd\ufffd|\ufffd\ufffd\ufffd|\ufffd\ufffd");
  REQUIRE(warnings.list().size() == 1);
  CHECK(warnings.list().front().count == 7);
  CHECK(warnings.list().front().message.contains("first 0xc0 in \"é\ufffd"));
}

TEST_CASE("text is counted and cut by code points, even if it is invalid") {
  CHECK(characterCount("aé🔥") == 3);
  CHECK(shortened("aé🔥", 3) == "aé🔥");
  CHECK(shortened("aé🔥b", 3) == "aé…");
  CHECK(shortened("ab", 0) == "…");
  CHECK(characterCount("a\xf0") == 2);
  CHECK(shortened("\xf0\xf0\xf0", 2) == "\ufffd…");
}

} // namespace
} // namespace flamelet
