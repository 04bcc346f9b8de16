#pragma once

#include "model/profile_builder.h"
#include "read/perf/perf_lines.h"
#include "read/perf/perf_mappings.h"

namespace flamelet::perf {

// Interns perf's frames, named as the stackcollapse scripts name them.
class Frames {
public:
  explicit Frames(ProfileBuilder* builder) : builder_(builder), mappings_(builder) {}

  void addMapping(const MmapLine& event) { mappings_.add(event); }

  // Appends the line's frames, leaf first. A JIT's symbol may stand for several, all but the last of them inlined.
  void append(const FrameLine& line, bool isJava, std::vector<FrameId>& stack);

  // If `line` is a source line such as `  work.c:12`, returns the frame with that place added.
  std::optional<FrameId> atSourceLine(FrameId frame, std::string_view line);

private:
  // Caches a symbol's frames at its most recent address, since most symbols appear at one address many times in a row.
  struct Symbol {
    StringId binary{};
    bool isKernel = false;
    uint64_t address = 0;
    std::vector<FrameId> frames;
  };

  Symbol parseSymbol(const FrameLine& line, bool isJava);
  void moveTo(Symbol& symbol, const FrameLine& line);
  MappingId mappingOf(const Symbol& symbol, const FrameLine& line);

  ProfileBuilder* builder_;
  Mappings mappings_;
  std::string key_;
  StringPool keys_;
  Column<StringId, Symbol> symbols_{1};
};

} // namespace flamelet::perf
