#pragma once

#include "base/bad_input.h"
#include "base/warnings.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// Tells the splitter what to do with each value of a document's outer layers.
class JsonHandler {
public:
  enum class Plan : uint8_t {
    Skip,
    Enter,    // an object or array: `plan` is asked about each member, and then `leave` is called
    Whole,    // an object or array: `read` gets it as the only element of an array
    Objects,  // an object: as Whole, but in an array `read` may get the objects that directly follow it too
    Elements, // an array: `read` gets its elements a batch at a time, each batch as an array
  };

  virtual ~JsonHandler() = default;

  // The key is empty for an element of an array or a top-level value. `opening` is the value's first byte.
  virtual Plan plan(std::string_view key, char opening) = 0;
  virtual void leave() = 0;

  // Called for each string, number or boolean directly in a value that was entered.
  virtual void passScalar(std::string_view key, std::string_view token) = 0;

  // The text is padded (see simd.h) and not yet validated. Throws BadJsonValue.
  virtual void read(std::string_view array) = 0;
};

class BadJsonValue : public BadInput {
public:
  BadJsonValue(const std::string& cause, size_t offsetInArray) : BadInput(cause), offset_(offsetInArray) {}
  size_t offset() const { return offset_; }

private:
  size_t offset_;
};

// Walks a sequence of JSON values of any size (one document, JSON Lines, objects run together) and cuts the parts
// that a handler wants into batches, so that a parser never needs the whole file.
class JsonSplitter {
public:
  static constexpr size_t kDeepestNesting = 1024;
  static constexpr size_t kBatchSize = size_t{128} * 1024; // a batch and simdjson's index of it fit in the CPU's cache

  // Skips lines that are not JSON between top-level values, and counts them in `warnings` if that is given. With a null
  // handler it only checks the syntax, and stops at such a line.
  explicit JsonSplitter(JsonHandler* handler, Warnings* warnings = nullptr) : handler_(handler), warnings_(warnings) {}

  // Returns the number of bytes used, like Reader::consume. Throws BadInput with the line and column.
  size_t consume(std::string_view bytes, bool isEnd);

  // Makes `consume` return at once. For a handler that needs no more input.
  void stop() { isStopped_ = true; }

  // After the last `consume`: the position at which the text was truncated, if it was. `leave` has been called for
  // every open value.
  const std::optional<std::string>& cutShortAt() const { return cutShortAt_; }
  // True if the truncation is inside a value that the handler would have received.
  bool hasLostText() const { return at_ < bytes_.size(); }

private:
  enum class Expect : uint8_t { Value, ValueOrClose, Key, KeyOrClose, Colon, CommaOrClose };

  struct Container {
    char closing;
    JsonHandler::Plan plan;
  };

  struct Position {
    uint64_t line = 1;
    uint64_t column = 1;
  };

  // Each of these returns false if it needs more bytes.
  bool step();
  bool readKey();
  bool readValue();
  bool skipScalar();
  bool skipText(size_t size);
  bool handOver(size_t enough, bool objectsOnly = false);

  void open(JsonHandler::Plan plan);
  void close();
  void valueEnded();
  size_t stringSize() const;
  void checkSyntax(size_t size) const;
  void endInsideValue();
  Position positionAt(size_t offset) const;
  std::string describe(size_t offset) const;
  [[noreturn]] void unexpected(std::string_view expected) const;

  JsonHandler* handler_;
  Warnings* warnings_;
  std::vector<Container> containers_;
  Expect expect_ = Expect::Value;
  bool isStopped_ = false;
  bool hasHadValue_ = false;
  std::string key_;
  std::vector<char> batch_;
  std::optional<std::string> cutShortAt_;

  // Valid only during `consume`.
  std::string_view bytes_;
  bool isEnd_ = false;
  size_t at_ = 0;
  Position start_;
};

} // namespace flamelet
