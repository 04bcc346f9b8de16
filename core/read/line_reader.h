#pragma once

#include "read/reader.h"

namespace flamelet {

// Cuts text into lines, whatever they end in, and accounts for those that are skipped.
class LineReader : public Reader {
public:
  size_t consume(std::string_view bytes, bool isEnd) final;

protected:
  // It is padded (see simd.h), and has no white space at its end.
  virtual void readLine(std::string_view line) = 0;

  uint64_t lineNumber() const { return lineNumber_; }
  // Whether the line that is being read is the last, and has no line ending.
  bool isUnended() const { return isUnended_; }

  void skip(std::string_view line);
  uint64_t skipped() const { return skipped_; }
  // As in `line 3: "Dear reader,"`.
  const std::string& firstSkipped() const { return firstSkipped_; }

private:
  uint64_t lineNumber_ = 0;
  bool isUnended_ = false;
  uint64_t skipped_ = 0;
  std::string firstSkipped_;
};

// Takes the first line off some text, for a look at a file's head.
std::string_view takeLine(std::string_view& text);

} // namespace flamelet
