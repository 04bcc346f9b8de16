#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace flamelet {

// Returns the size of the run of complete array elements at the start of the padded text, or 0 if there is none. The
// run ends with the array, soon after `enough` bytes, or with the text. It only follows strings and brackets, 64 bytes
// at a time; what is inside the elements is not checked.
// With `objectsOnly`, it also ends before an element that is no object.
size_t wholeElementsSize(std::string_view padded, size_t enough, bool objectsOnly = false);

// Returns the length of the non-JSON text at the start, such as a log line or its prefix; nullopt if it needs more
// input.
std::optional<size_t> textBeforeJson(std::string_view text, bool isEnd);

} // namespace flamelet
