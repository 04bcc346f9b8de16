#pragma once

#include "base/warnings.h"
#include "model/profile.h"
#include "model/traces.h"

#include <string>
#include <variant>

namespace flamelet {

using Content = std::variant<Profile, Traces>;

// What was read from one file, or from several that were merged.
struct Document {
  std::string name;
  std::string format;
  Content content;
  Warnings warnings;
};

} // namespace flamelet
