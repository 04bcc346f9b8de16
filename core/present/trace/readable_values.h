#pragma once

#include <string>
#include <string_view>

namespace flamelet {

// Lays out an attribute's value for reading: indents JSON, puts the clauses of SQL on lines of their own, and removes
// the indentation that all lines share. Only white space outside quotes changes.
std::string readableValue(std::string_view text);

} // namespace flamelet
