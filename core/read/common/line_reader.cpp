#include "read/common/line_reader.h"

#include "base/simd.h"
#include "base/text.h"

namespace flamelet {
namespace {

size_t sizeWithEnding(std::string_view text, size_t lineSize) {
  return std::min(lineSize + (text.substr(lineSize).starts_with("\r\n") ? 2 : 1), text.size());
}

} // namespace

size_t LineReader::consume(std::string_view bytes, bool isEnd) {
  size_t used = 0;
  while (used < bytes.size()) {
    const std::string_view rest = bytes.substr(used);
    const size_t size = simd::find<'\n', '\r'>(rest);
    if (size > kLargestItem)
      throw BadInput(concat("Line ", lineNumber_ + 1, " is longer than the limit of ", kLargestItemText, "."));
    // A carriage return at the very end may be half of a line ending.
    if (!isEnd && (size == rest.size() || rest.substr(size) == "\r")) break;
    ++lineNumber_;
    isUnended_ = size == rest.size();
    std::string_view line = trimEnd(rest.substr(0, size));
    // Joining files leaves their byte-order marks at the starts of lines.
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    readLine(line);
    used += sizeWithEnding(rest, size);
  }
  return used;
}

void LineReader::skip(std::string_view line, uint64_t number) {
  if (skipped_++ == 0) firstSkipped_ = concat("line ", number, ": ", excerpt(line));
}

std::string_view takeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  line = line.substr(0, line.find('\r'));
  text.remove_prefix(sizeWithEnding(text, line.size()));
  return trimEnd(line);
}

} // namespace flamelet
