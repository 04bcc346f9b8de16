#pragma once

#include "source/source_text.h"

namespace flamelet {

struct SharedSource {
  SourceExcerpts excerpts;
  std::string loss; // what was left out, if the user would not expect that
};

// The source that a snapshot holds when asked to: the lines around those that have cost, and no others.
SharedSource sourceToShare(const Profile& profile, std::span<const SuppliedSource> supplied);

} // namespace flamelet
