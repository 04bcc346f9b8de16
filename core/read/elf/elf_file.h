#pragma once

#include "model/attachments.h"
#include "read/common/reader.h"

#include <variant>

namespace flamelet::elf {

// Some of a file's bytes.
struct Part {
  uint64_t offset = 0;
  std::string bytes;
};

// Returns the symbols, or else the next range that it needs and the parts lack. Throws BadInput.
std::variant<SymbolTable, ByteRange> readSymbols(const std::vector<Part>& parts);

inline constexpr uint64_t kMostBytes = uint64_t{1} << 30U;

} // namespace flamelet::elf
