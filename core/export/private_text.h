#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Finds what a function's name may give away. Profilers and Flamelet's own exports put paths and label values in names.
namespace flamelet {

// Views into the name, in order and without overlap. A Go or Java package is not a path.
std::vector<std::string_view> pathsWithin(std::string_view name);

struct LabelInName {
  std::string_view key;
  std::string_view value;
};

// Finds the label in a root frame such as `region=eu`, or in a split span's name such as `db: query [user=ann]`.
std::optional<LabelInName> labelWithin(std::string_view name);

} // namespace flamelet
