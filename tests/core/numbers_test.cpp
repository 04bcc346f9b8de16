#include "base/numbers.h"

#include <doctest/doctest.h>

namespace flamelet {
namespace {

TEST_CASE("an unsigned number is all digits, and fits in 64 bits") {
  CHECK(parseUnsigned("007") == 7);
  CHECK(parseUnsigned("18446744073709551615") == UINT64_MAX);
  for (const char* text : {"", "18446744073709551616", "+1", "-1", " 1", "1 ", "1.0", "0x1"})
    CHECK_MESSAGE(!parseUnsigned(text), text);
}

TEST_CASE("a decimal may have a sign, a fraction and an exponent, and must be finite") {
  CHECK(parseDecimal("+1.5") == 1.5);
  CHECK(parseDecimal("-.5E1") == -5.0);
  CHECK(parseDecimal("2.") == 2.0);
  CHECK(parseDecimal("18446744073709551616") == 0x1p64);
  CHECK(parseDecimal("1e-999") == 0.0);
  for (const char* text : {"", "+", ".", "+-1", "++1", "1e", "1e999", "inf", "nan", "0x10", " 1", "1,5"})
    CHECK_MESSAGE(!parseDecimal(text), text);
}

TEST_CASE("a number is written with the digits that it needs to be read back") {
  CHECK(exactText(1e18) == "1000000000000000000");
  CHECK(exactText(0.0001) == "0.0001");
  CHECK(exactText(-1234567.5) == "-1234567.5");
  CHECK(exactText(0.1 + 0.2) == "0.30000000000000004");
  CHECK(fixedText(2.675, 2) == "2.67");
  CHECK(fixedText(-1.7e308, 2).size() == 313);
}

} // namespace
} // namespace flamelet
