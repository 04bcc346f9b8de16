#pragma once

#include "base/bad_input.h"
#include "base/patterns.h"
#include "base/warnings.h"
#include "model/transfer.h"

#include <string>
#include <string_view>

namespace flamelet {

struct Format;
struct JsonRule;
class JsonFormats;

// How a JSON file was recognised.
struct JsonMatch {
  const Format* format = nullptr; // null if nothing matched
  const JsonRule* rule = nullptr;
  std::string_view listKey; // the wrapper key that the matching object is under; empty for none
};

struct ByteRange {
  uint64_t offset = 0;
  uint64_t size = 0;
};

// Everything that this points to outlives the reader.
struct ReadContext {
  Warnings* warnings = nullptr;
  const PatternCompiler* patterns = nullptr;
  const SourceMapDecoder* sourceMaps = nullptr;
  std::string* format = nullptr; // receives the format's name, which for JSON is known only after some reading

  // Set by `openReader`.
  std::string_view whatIsRead; // a sentence that lists the readable formats, for refusals
  const JsonFormats* jsonFormats = nullptr;
  JsonMatch json;
};

class Reader {
public:
  virtual ~Reader() = default;

  // Reads the complete items at the start of the padded bytes (see simd.h), and returns how many bytes they took.
  // Unless `isEnd`, the next call gets the unread rest again, followed by more. Both methods throw BadInput.
  virtual size_t consume(std::string_view bytes, bool isEnd) = 0;

  // For a format that need not be read whole. A host that can seek calls this after the head, and feeds the range that
  // it returns, until it returns none.
  virtual std::optional<ByteRange> seek() { return std::nullopt; }

  virtual Content finish() = 0;

  // A file of records that stand alone can be cut between them, and its parts read by other engines. See Loader.
  // True only if no record can go on into this line, whatever came before. `line` is empty if it is not known.
  virtual bool startsRecord(std::string_view /*line*/, bool /*followsBlankLine*/) const { return false; }
  // Both return false unless the result is sure to be that of reading the part here. `addPart` then changes nothing.
  virtual bool sendPart(Transfer& /*out*/) { return false; }
  virtual bool addPart(Transfer& /*in*/) { return false; }
};

} // namespace flamelet
