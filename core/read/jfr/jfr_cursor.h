#pragma once

#include "base/bad_input.h"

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

// Reads JFR's integers and strings. Throws DamagedChunk at the end of its bytes.
class Cursor {
public:
  Cursor(std::string_view bytes, uint64_t offset) : bytes_(bytes) { take(offset); }

  size_t offset() const { return at_; }

  [[gnu::always_inline]] uint8_t byte() {
    if (at_ == bytes_.size()) overrun();
    return static_cast<uint8_t>(bytes_[at_++]);
  }

  // Seven bits a byte, low first. Unlike in protobuf, a ninth byte gives all eight and is the last.
  [[gnu::always_inline]] uint64_t number() {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 56; shift += 7) {
      const uint64_t next = byte();
      value |= (next & 0x7fU) << shift;
      if (next < 0x80) return value;
    }
    return value | (uint64_t{byte()} << 56U);
  }

  std::string_view take(uint64_t size) {
    if (size > bytes_.size() - at_) overrun();
    at_ += static_cast<size_t>(size);
    return bytes_.substr(at_ - static_cast<size_t>(size), static_cast<size_t>(size));
  }

  // Appends a string to `text` if that is given. If the string is a key into the pool of strings, returns the key.
  std::optional<uint64_t> string(std::string* text);

private:
  [[noreturn]] static void overrun();

  std::string_view bytes_;
  size_t at_ = 0;
};

} // namespace flamelet::jfr
