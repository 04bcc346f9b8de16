#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <utility>

namespace flamelet {

enum class ErrorCode : uint8_t {
  BadInput,   // the file is malformed or unsupported
  BadRequest, // the request is invalid, such as an unknown metric or a malformed pattern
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
