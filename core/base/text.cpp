#include "base/text.h"

#include "base/utf8.h"

namespace flamelet {

std::string toHex(uint64_t value, size_t digits) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string reversed;
  for (; value != 0 || reversed.size() < digits; value >>= 4U) reversed += kDigits[value & 0xfU];
  return {reversed.rbegin(), reversed.rend()};
}

std::string excerpt(std::string_view text) {
  constexpr size_t kCharacters = 60;
  return concat('"', shortened(repairedUtf8(text.substr(0, kCharacters * 5)), kCharacters), '"');
}

} // namespace flamelet
