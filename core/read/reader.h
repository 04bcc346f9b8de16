#pragma once

#include "base/patterns.h"
#include "base/warnings.h"
#include "model/document.h"

#include <stdexcept>
#include <string_view>

namespace flamelet {

// The most that a reader holds at once: one line, one protobuf field or one element of a JSON array.
inline constexpr size_t kLargestItem = size_t{128} * 1024 * 1024;
inline constexpr std::string_view kLargestItemText = "128 MiB";

// Readers throw this, as simdjson and protozero throw theirs; the loader turns it into a Result.
class BadInput : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

// All outlive the reader.
struct ReadContext {
  Warnings* warnings;
  const PatternCompiler* patterns;
  std::string* format; // for a reader that learns the name only from what it reads
};

class Reader {
public:
  virtual ~Reader() = default;

  // Reads the whole items at the start of some padded bytes (see simd.h) and returns how many bytes they took.
  // The rest comes again, with more behind it, unless this is the end of the file.
  virtual size_t consume(std::string_view bytes, bool isEnd) = 0;

  virtual Content finish() = 0;
};

} // namespace flamelet
