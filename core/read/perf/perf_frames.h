#pragma once

#include "model/profile_builder.h"
#include "read/perf/perf_lines.h"
#include "read/perf/perf_mappings.h"

namespace flamelet::perf {

// Interns perf's frames, named as the stackcollapse scripts name them.
class Frames {
public:
  explicit Frames(ProfileBuilder* builder) : builder_(builder), mappings_(builder) {}

  void addMapping(const MmapLine& event) {
    mappings_.add(event);
    ++mappingCount_;
  }

  bool hasMappings() const { return mappingCount_ > 0; }

  // Appends the line's frames, leaf first. A JIT's symbol may stand for several, all but the last of them inlined.
  void append(const FrameLine& line, bool isJava, std::vector<FrameId>& stack);

  // Fast path: a call graph's lines recur, address and all, so their frames are cached by their text.
  bool appendIfKnown(std::string_view line, bool isJava, std::vector<FrameId>& stack);
  void remember(std::string_view line, bool isJava, FrameId frame);

  // If `line` is a source line such as `  work.c:12`, returns the frame with that place added.
  std::optional<FrameId> atSourceLine(FrameId frame, std::string_view line);

private:
  // A symbol's frames, at any of its addresses.
  struct Symbol {
    StringId binary{};
    bool isKernel = false;
    std::vector<FrameId> frames;
  };

  struct KnownLine {
    FrameId frame = kNone<FrameId>;
    uint32_t context = 0;
    StringId next{}; // the line that last followed it
  };

  // All else that a line's frame depends on.
  uint32_t contextOf(bool isJava) const { return (2 * mappingCount_) + (isJava ? 1 : 0); }
  Symbol parseSymbol(const FrameLine& line, bool isJava);
  MappingId mappingOf(const Symbol& symbol, const FrameLine& line);

  ProfileBuilder* builder_;
  Mappings mappings_;
  std::string key_;
  StringPool keys_;
  Column<StringId, Symbol> symbols_{1};
  uint32_t mappingCount_ = 0;
  StringPool lines_;
  Column<StringId, KnownLine> knownLines_{1};
  size_t sizeOfLines_ = 0;
  StringId lastLine_{};
};

} // namespace flamelet::perf
