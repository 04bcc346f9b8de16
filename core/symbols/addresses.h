#pragma once

#include "model/attachments.h"
#include "model/profile.h"

namespace flamelet {

// How a symbol table relates to a profile, from the weakest to the strongest.
enum class BinaryMatch : uint8_t {
  None,
  OtherBuild, // the profile has a binary of this name, with another build id
  ByName,     // the profile does not give that binary's build id
  ByBuildId,
};

struct NamedAddresses {
  BinaryMatch match = BinaryMatch::None;
  std::string buildId; // the profile's, for the binary that matches best
  size_t unnamed = 0;  // how many of the binary's addresses had no name
  size_t named = 0;    // and how many of those have one now
};

// Names the frames that have only an address in this binary. `path` is where the table was read from.
NamedAddresses nameAddresses(Profile& profile, const SymbolTable& table, std::string_view path);

} // namespace flamelet
