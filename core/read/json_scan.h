#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace flamelet {

// Given padded JSON text that starts at an element of an array, the size of a run of whole elements: it ends
// with the array, or soon after `enough` bytes, or where the text gives out. 0 if not even one is whole.
// It only follows strings and brackets, 64 bytes at a time; what is inside the elements is not checked.
size_t wholeElementsSize(std::string_view padded, size_t enough);

// How much of a line, from here, is other text: a log's line, or its prefix. Nothing if more must be seen to tell.
std::optional<size_t> textBeforeJson(std::string_view text, bool isEnd);

} // namespace flamelet
