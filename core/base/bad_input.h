#pragma once

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace flamelet {

// The size limit for an item that a parser must buffer whole: a line, a protobuf field or an element of a JSON array.
inline constexpr size_t kLargestItem = size_t{128} * 1024 * 1024;
inline constexpr std::string_view kLargestItemText = "128 MiB";

// Thrown by parsers for malformed input. Callers convert it to a Result, as they do simdjson's and protozero's errors.
class BadInput : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

// Thrown by a reader that finds nothing of its format in a file that started like it. In a folder such a file is
// skipped.
class NoRecording : public BadInput {
public:
  using BadInput::BadInput;
};

} // namespace flamelet
