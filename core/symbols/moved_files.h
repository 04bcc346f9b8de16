#pragma once

#include "symbols/definitions.h"

#include <span>
#include <vector>

namespace flamelet {

// Recognises a file in a later recording, though its folder or its name has changed.
class MovedFiles {
public:
  explicit MovedFiles(const StringPool* strings) : strings_(strings), firstPath_(strings->size(), kNone<StringId>) {}

  // Takes one recording's definitions, in the order of the recordings. `isUnique` flags the stems that no recording
  // has twice.
  void add(std::span<const Definition> definitions, const Column<StringId, uint8_t>& isUnique);

  // The path under which the file was first seen. Requires a file that was added.
  StringId firstPathOf(StringId file) const { return firstPath_[file]; }

private:
  void matchByEndings(std::vector<StringId>& unknown, std::vector<StringId>& absent);
  void matchByFunctions(std::span<const Definition> definitions, std::span<const StringId> absent);

  const StringPool* strings_;
  Column<StringId, StringId> firstPath_;
  std::vector<StringId> known_; // their first paths
  Column<StringId, StringId> fileOfStem_{firstPath_.size()};
};

} // namespace flamelet
