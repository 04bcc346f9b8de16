#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <utility>

namespace flamelet {

enum class ErrorCode : uint8_t {
  BadInput,   // the file is at fault
  BadRequest, // the question is at fault: an unknown metric, a broken pattern
};

struct Error {
  ErrorCode code;
  std::string message;
};

template <class Value> using Result = std::expected<Value, Error>;

inline std::unexpected<Error> badInput(std::string message) {
  return std::unexpected(Error{.code = ErrorCode::BadInput, .message = std::move(message)});
}

inline std::unexpected<Error> badRequest(std::string message) {
  return std::unexpected(Error{.code = ErrorCode::BadRequest, .message = std::move(message)});
}

} // namespace flamelet
