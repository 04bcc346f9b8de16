#pragma once

#include <optional>
#include <string_view>

namespace flamelet {

// For a file that is known by its head and is not read: what it is, and how to convert it.
std::optional<std::string_view> adviceFor(std::string_view head);

// For markup that is no flame graph.
std::string_view adviceForPage(std::string_view head);

} // namespace flamelet
