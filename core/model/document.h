#pragma once

#include "base/warnings.h"
#include "model/profile.h"
#include "model/traces.h"

#include <string>
#include <variant>

namespace flamelet {

using Content = std::variant<Profile, Traces>;

// What a snapshot says of itself.
struct Cover {
  std::string name;
  std::string title;
  std::string note;
  std::string viewState; // JSON, not yet looked at
  bool isRedacted = false;
};

// What was read from one file, or from several that were merged.
struct Document {
  std::string name;
  std::string format;
  Content content;
  Warnings warnings;
  std::optional<Cover> cover;
};

} // namespace flamelet
