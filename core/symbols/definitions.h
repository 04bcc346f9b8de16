#pragma once

#include "model/profile.h"

namespace flamelet {

enum class DefinitionId : uint32_t {};

// One function of one build. Its strings are in Definitions::strings.
struct Definition {
  StringId stem{}; // these three are as in Symbol
  StringId name{};
  StringId fullName{};
  StringId file{};    // what tells it from its namesakes: a source file or a binary; empty if nothing does
  uint64_t order = 0; // its place among the functions of its file: its position, or a closure's number; 0 if unknown

  enum class Kind : uint8_t {
    Named,     // told from its namesakes by its source file, and by its position if that is known
    Anonymous, // told by its position
    Native,    // its name is qualified, so only its binary or a closure's number can tell it from a namesake
  };
  Kind kind = Kind::Named;
  bool isFileInName = false;
  bool hasPosition = false; // `order` is a line and a column

  uint32_t line() const { return hasPosition ? static_cast<uint32_t>(order >> 32U) : 0; }
  uint32_t column() const { return hasPosition ? static_cast<uint32_t>(order) : 0; }

  // True if the stem alone does not identify the function, even where a recording has no other with that stem.
  bool needsMatching() const { return kind == Kind::Anonymous || isFileInName || name != stem; }

  bool operator==(const Definition&) const = default;
  uint64_t hash() const { return hashWords(pairOf(name, file), order); }
};

struct Definitions {
  StringPool strings;
  Interner<DefinitionId, Definition> all;
  Column<FrameId, DefinitionId> ofFrame;
};

Definitions definitionsOf(const Profile& profile);

// Finds the stems that several binaries define. For any other stem the binary does not count, because some frames of
// the same function do not say which it is, such as perf's inlined ones.
class BinaryCensus {
public:
  explicit BinaryCensus(const Definitions& definitions) : first_(definitions.strings.size()) {}

  // Only definitions with the same `build` count as being in several binaries.
  void add(const Definition& definition, uint32_t build);
  // The definition, without its binary if that does not count.
  Definition reduced(Definition definition) const;

private:
  struct Entry {
    uint32_t build = 0;
    StringId binary{};
    bool hasSeveral = false;
  };

  Column<StringId, Entry> first_;
};

} // namespace flamelet
