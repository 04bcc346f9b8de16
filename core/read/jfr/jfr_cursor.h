#pragma once

#include "base/bad_input.h"
#include "base/simd.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet::jfr {

// Thrown within a chunk. The reader adds which chunk it is.
class DamagedChunk : public BadInput {
public:
  using BadInput::BadInput;
};

// Reads JFR's integers and strings from padded bytes (see simd.h). Throws DamagedChunk at the end of its bytes.
class Cursor {
public:
  [[gnu::always_inline]] Cursor(std::string_view padded, uint64_t offset) : bytes_(padded) { take(offset); }

  size_t offset() const { return at_; }
  size_t end() const { return bytes_.size(); }

  [[gnu::always_inline]] uint8_t byte() {
    if (at_ == bytes_.size()) overrun();
    return static_cast<uint8_t>(bytes_[at_++]);
  }

  // Seven bits a byte, low first. Unlike in protobuf, a ninth byte gives all eight and is the last.
  [[gnu::always_inline]] uint64_t number() {
    const uint64_t first = byte();
    if (first < 0x80) return first;
    // Lengths vary unpredictably, so up to eight bytes are gathered without a branch for each.
    const auto word = simd::wordAt<uint64_t>(&bytes_[at_ - 1]);
    const uint64_t ends = ~word & kHighBits;
    take(std::countr_zero(ends) / 8); // if none of the eight ends the number, this takes the ninth too
    uint64_t bits = word & (ends ^ (ends - 1)) & ~kHighBits;
    bits = (bits & 0x007f007f007f007fU) | ((bits & 0x7f007f007f007f00U) >> 1U);
    bits = (bits & 0x00003fff00003fffU) | ((bits & 0x3fff00003fff0000U) >> 2U);
    bits = (bits & 0x0fffffffU) | ((bits >> 32U) << 28U);
    return ends == 0 ? bits | (uint64_t{static_cast<uint8_t>(bytes_[at_ - 1])} << 56U) : bits;
  }

  // Most of a recording is frames, so this passes eight bytes at a time, counting those that end a number.
  void skipNumbers(uint64_t count) {
    while (count > 0) {
      const bool isInBulk = count >= 8 && bytes_.size() - at_ >= 8;
      const uint64_t ends = isInBulk ? ~simd::wordAt<uint64_t>(&bytes_[at_]) & kHighBits : 0;
      if (ends == 0) number();
      count -= std::max(std::popcount(ends), 1);
      at_ += std::bit_width(ends) / 8;
    }
  }

  [[gnu::always_inline]] std::string_view take(uint64_t size) {
    if (size > bytes_.size() - at_) overrun();
    at_ += static_cast<size_t>(size);
    return {bytes_.data() + at_ - static_cast<size_t>(size), static_cast<size_t>(size)};
  }

  // Appends a string to `text` if that is given. If the string is a key into the pool of strings, returns the key.
  std::optional<uint64_t> string(std::string* text);

private:
  static constexpr uint64_t kHighBits = 0x8080808080808080U;

  [[noreturn]] static void overrun();

  std::string_view bytes_;
  size_t at_ = 0;
};

} // namespace flamelet::jfr
