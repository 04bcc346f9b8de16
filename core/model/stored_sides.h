#pragma once

#include "model/profile.h"

#include <optional>

// The ways in which one file holds both sides of a comparison.
namespace flamelet {

struct SideLabel {
  std::string_view key;
  std::string_view base;
  std::string_view next; // empty if the new side's samples lack the label
};

// For a `pprof -diff_base` file, or a speedscope export of a comparison.
std::optional<SideLabel> sideLabelOf(const Profile& profile);

// For folded stacks with two counts: the first metric is the base, and the second the new side.
bool hasBeforeAndAfter(const Profile& profile);

} // namespace flamelet
