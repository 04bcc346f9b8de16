#pragma once

#include <string_view>

// Tests on the head of a file that the rules of several formats share.
namespace flamelet {

bool hasControlByte(std::string_view head);

// A stray control byte in a name does not make a file binary.
bool isText(std::string_view head);

// Ignores the indentation of lines.
bool hasLineStarting(std::string_view head, std::string_view start);

bool startsAsJson(std::string_view head);

// These two accept a tool's banner or a Markdown fence above the data.
bool hasJson(std::string_view head);
bool isMarkup(std::string_view head);

} // namespace flamelet
