#pragma once

#include "model/profile_builder.h"
#include "read/firefox/firefox_tables.h"

namespace flamelet::firefox {

struct Stack {
  StackId id = kRoot<StackId>;
  std::optional<size_t> category; // that of its innermost frame which has one
};

// One for each row of the stack table. Throws BadInput if a row refers to one that is missing.
std::vector<Stack> stacksOf(const Tables& tables, const Process& process, std::span<const Library> libraries,
                            ProfileBuilder& builder);

[[noreturn]] void refuseMissingRow(std::string_view noun, size_t row);

} // namespace flamelet::firefox
