#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Files that hold no samples, but give a profile's frames their real names.
namespace flamelet {

struct SourceMap {
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Lines and columns count from 0, and columns in UTF-16 units, as in the file.
  struct Segment {
    uint32_t line = 0; // in the generated script
    uint32_t column = 0;
    uint32_t source = kAbsent;
    uint32_t sourceLine = 0;
    uint32_t sourceColumn = 0;
    uint32_t name = kAbsent;
  };

  std::string file; // the script's name, if the map states it
  std::vector<std::string> sources;
  std::vector<std::string> contents; // for each source; empty if the map lacks it
  std::vector<std::string> names;
  std::vector<Segment> segments; // in the order of the script
};

// The host decodes source maps, with a library. An index map comes back as one flat map.
using SourceMapDecoder = std::function<Result<SourceMap>(std::string_view json)>;

// The functions of one binary, by address.
struct SymbolTable {
  // Text is an offset into `strings`.
  struct Symbol {
    uint64_t start = 0;
    uint64_t end = 0;
    uint32_t name = 0;
    uint32_t firstCall = 0; // its range of `calls`, if the source place of the address is known
    uint32_t callCount = 0;
  };
  struct Call {
    uint32_t function = 0;
    uint32_t file = 0;
    uint32_t line = 0;
  };
  // A part of an ELF file that is loaded into memory.
  struct Segment {
    uint64_t fileOffset = 0;
    uint64_t address = 0;
    uint64_t size = 0;
    bool isCode = false;
    bool hasBytes = true; // false in a debug file, whose offsets are then not the binary's
  };

  std::string binaryName;       // empty for an ELF file, which is named by its own path
  std::vector<std::string> ids; // the spellings of its build id, in lower-case hex
  std::vector<Segment> segments;
  bool hasFixedAddresses = false; // it is not position-independent
  std::vector<Symbol> symbols;    // by their start, with the best of several aliases last
  std::vector<Call> calls;        // for each symbol, the outermost first; the others were inlined
  std::string strings;

  std::string_view textAt(uint32_t offset) const {
    const std::string_view rest = std::string_view(strings).substr(std::min<size_t>(offset, strings.size()));
    return rest.substr(0, rest.find('\0'));
  }
};

} // namespace flamelet
