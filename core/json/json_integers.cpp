#include "json/json_integers.h"

#include "base/numbers.h"
#include "base/simd.h"
#include "base/text.h"

namespace flamelet {
namespace {

// A batch ends in a bracket, so none of these goes past its end.
const char* afterSpace(const char* at) {
  while (static_cast<uint8_t>(*at) <= ' ' && isSpace(*at)) ++at;
  return at;
}

// Returns the position after the list, or null.
const char* afterIntegerList(const char* at, int32_t*& next) {
  if (*at != '[') return nullptr;
  if (*afterSpace(at + 1) == ']') return afterSpace(at + 1) + 1;
  do {
    at = afterSpace(at + 1);
    const bool isNegative = *at == '-';
    if (isNegative) [[unlikely]]
      ++at;
    const auto word = simd::wordAt<uint64_t>(at);
    const size_t digits = leadingDigitCount(word);
    if (digits == 0 || digits == sizeof word || (*at == '0' && (digits > 1 || isNegative))) return nullptr;
    const auto value = static_cast<int32_t>(valueOfDigits(word, digits));
    *next++ = isNegative ? -value : value;
    at = afterSpace(at + digits);
  } while (*at == ',');
  return *at == ']' ? at + 1 : nullptr;
}

// An integer or a list's end takes two bytes at least.
int32_t* roomForIntegers(std::string_view array, PlainVector<int32_t>& integers) {
  integers.resize(0, 0);
  return integers.extend((array.size() / 2) + 1);
}

} // namespace

bool readIntegers(std::string_view array, PlainVector<int32_t>& integers) {
  int32_t* next = roomForIntegers(array, integers);
  const char* const end = afterIntegerList(&array.front(), next);
  integers.resize(next - integers.begin(), 0);
  return end == &array.back() + 1;
}

bool readIntegerLists(std::string_view array, PlainVector<int32_t>& integers) {
  int32_t* next = roomForIntegers(array, integers);
  const char* at = &array.front();
  do {
    at = afterIntegerList(afterSpace(at + 1), next);
    if (at == nullptr || at > &array.back()) return false;
    *next++ = kEndOfList;
    at = afterSpace(at);
  } while (*at == ',');
  integers.resize(next - integers.begin(), 0);
  return at == &array.back();
}

} // namespace flamelet
