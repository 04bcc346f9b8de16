#pragma once

#include "read/common/reader.h"

namespace flamelet {

// The base class of line-based readers. It splits text at any line ending, and counts skipped lines.
class LineReader : public Reader {
public:
  size_t consume(std::string_view bytes, bool isEnd) final;

protected:
  // The line is padded (see simd.h), and has no trailing white space.
  virtual void readLine(std::string_view line) = 0;

  uint64_t lineNumber() const { return lineNumber_; }
  void countLines(uint64_t lines) { lineNumber_ += lines; }
  // Whether the line that is being read is the last, and has no line ending.
  bool isUnended() const { return isUnended_; }

  void skip(std::string_view line) { skip(line, lineNumber_); }
  void skip(std::string_view line, uint64_t number);
  uint64_t skipped() const { return skipped_; }
  // Describes the first skipped line, as in `line 3: "Dear reader,"`.
  const std::string& firstSkipped() const { return firstSkipped_; }

private:
  uint64_t lineNumber_ = 0;
  bool isUnended_ = false;
  uint64_t skipped_ = 0;
  std::string firstSkipped_;
};

// Removes the first line from the text and returns it. For use in detection.
std::string_view takeLine(std::string_view& text);

} // namespace flamelet
