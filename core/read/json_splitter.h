#pragma once

#include "read/reader.h"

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
    Elements, // an array: `read` gets its elements a batch at a time, each batch as an array
  };

  virtual ~JsonHandler() = default;

  // The key is empty for an element of an array or a top-level value. `opening` is the value's first byte.
  virtual Plan plan(std::string_view key, char opening) = 0;
  virtual void leave() = 0;

  // A member of what was entered that is neither an object, an array nor null.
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
  static constexpr size_t kBatchSize = size_t{128} * 1024; // with simdjson's index, it fits a core's cache

  // Lines of other text between the values are skipped, and counted in the warnings if there are any. With no handler
  // it only checks the syntax, and stops at such text.
  explicit JsonSplitter(JsonHandler* handler, Warnings* warnings = nullptr) : handler_(handler), warnings_(warnings) {}

  // As Reader::consume. Throws BadInput, naming the line and column.
  size_t consume(std::string_view bytes, bool isEnd);

  // For a handler that has seen enough: `consume` returns, and looks no further.
  void stop() { isStopped_ = true; }

  // After the end: if the text stopped inside a value, where. The handler has left all that it entered.
  const std::optional<std::string>& cutShortAt() const { return cutShortAt_; }
  // Whether it stopped in the middle of a value that it would have handed over.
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
  bool handOver(size_t enough);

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

  // Set for the length of one `consume`.
  std::string_view bytes_;
  bool isEnd_ = false;
  size_t at_ = 0;
  Position start_;
};

} // namespace flamelet
