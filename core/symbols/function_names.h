#pragma once

#include "model/profile.h"

namespace flamelet {

// Which frames are one function, and what it is called.
struct FunctionNames {
  struct Entry {
    StringId name{};
    StringId file{};   // shown in parentheses after the name, where that tells it from a namesake
    uint32_t line = 0; // the line that the name ends in, if any
  };

  StringPool strings;
  Column<uint32_t, Entry> functions;
  Column<FrameId, uint32_t> functionOfFrame;

  // Replaces `text` with the function's whole name. `afterName` goes before the file.
  void write(uint32_t function, std::string& text, std::string_view afterName = "") const;
};

// Gives each function the shortest name that no other has. Across builds, a name has the last build's place.
FunctionNames nameFunctions(const Profile& profile);

} // namespace flamelet
