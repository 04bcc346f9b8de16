#include "json/json_scan.h"

#include "base/simd.h"
#include "base/text.h"

namespace flamelet {
namespace {

constexpr size_t kBlockSize = 64;

// One bit for each byte of a block.
struct Block {
  uint64_t quotes = 0;
  uint64_t backslashes = 0;
  uint64_t opening = 0;
  uint64_t closing = 0;
};

uint64_t bitsOf(const char* block, const auto& test) {
  uint64_t found = 0;
  for (size_t offset = 0; offset < kBlockSize; offset += simd::kWidth) {
    found |= uint64_t{simd::bits(test(simd::load(block + offset)))} << offset;
  }
  return found;
}

Block classify(const char* block) {
  // `[` and `{` differ in one bit, as do `]` and `}`.
  return {.quotes = bitsOf(block, [](simd::Bytes bytes) { return bytes == '"'; }),
          .backslashes = bitsOf(block, [](simd::Bytes bytes) { return bytes == '\\'; }),
          .opening = bitsOf(block, [](simd::Bytes bytes) { return (bytes | ' ') == '{'; }),
          .closing = bitsOf(block, [](simd::Bytes bytes) { return (bytes | ' ') == '}'; })};
}

uint64_t lowestBit(uint64_t bits) { return bits & (~bits + 1); }

// Computes the mask of the bytes that are inside strings, carrying its state from one block to the next.
class StringTracker {
public:
  uint64_t inside(const Block& block) {
    uint64_t escaped = isEscaping_ ? 1 : 0;
    isEscaping_ = false;
    for (uint64_t pending = block.backslashes & ~escaped; pending != 0; pending &= ~escaped) {
      const uint64_t backslash = lowestBit(pending);
      isEscaping_ = (backslash << 1U) == 0;
      escaped |= backslash << 1U;
      pending ^= backslash;
    }
    uint64_t inside = block.quotes & ~escaped;
    for (unsigned shift = 1; shift < kBlockSize; shift *= 2) inside ^= inside << shift;
    if (isInString_) inside = ~inside;
    isInString_ = (inside >> (kBlockSize - 1)) != 0;
    return inside;
  }

private:
  bool isEscaping_ = false;
  bool isInString_ = false;
};

// Tells the start of JSON from a log line such as `[INFO] ready`. Returns nothing if it needs more text to decide.
std::optional<bool> opensJson(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  std::string_view inner = text.substr(std::min(text.find_first_not_of("[ \t\r\n"), text.size()));
  const bool isObject = inner.starts_with('{');
  inner = isObject ? trimStart(inner.substr(1)) : inner;
  const size_t digits = isObject ? 0 : inner.find_first_not_of("0123456789");
  if (digits >= inner.size()) return std::nullopt;
  return digits > 0 ? inner[digits] == ',' : inner.front() == '"' || inner.front() == (isObject ? '}' : ']');
}

// True if the bracket at `at` opens an object that directly follows the element that ended at `end`.
bool isNextObject(std::string_view text, size_t end, size_t at) {
  return text[at] == '{' && trim(text.substr(end, at - end)) == ",";
}

} // namespace

std::optional<size_t> textBeforeJson(std::string_view text, bool isEnd) {
  constexpr size_t kLongestLook = 4096;
  const std::optional<bool> isJson = opensJson(text.substr(0, kLongestLook));
  if (!isJson && !isEnd && text.size() < kLongestLook) return std::nullopt;
  if (isJson.value_or(true)) return 0;
  const size_t lineEnd = text.find_first_of("\r\n");
  if (lineEnd == std::string_view::npos && !isEnd) return std::nullopt;
  // A log prefix has no quote or brace. A line with one before the JSON is a broken value, and is skipped whole.
  const std::string_view line = text.substr(0, lineEnd);
  const size_t sign = std::min(line.find_first_of("\"{}"), line.size());
  const bool isPrefix = sign > 0 && line.substr(sign).starts_with("{\"") && isSpace(line[sign - 1]);
  return isPrefix ? sign : line.size();
}

size_t wholeElementsSize(std::string_view padded, size_t enough, bool objectsOnly) {
  StringTracker strings;
  size_t depth = 0;
  size_t whole = 0;
  for (size_t offset = 0; offset < padded.size(); offset += kBlockSize) {
    const Block block = classify(&padded[offset]);
    const size_t left = std::min(padded.size() - offset, kBlockSize);
    const uint64_t structural = ~strings.inside(block) & (UINT64_MAX >> (kBlockSize - left));
    uint64_t brackets = (block.opening | block.closing) & structural;
    if (brackets == 0 && depth == 0 && !objectsOnly) {
      const uint64_t commas = bitsOf(&padded[offset], [](simd::Bytes bytes) { return bytes == ','; }) & structural;
      if (commas != 0) whole = offset + std::bit_width(commas) - 1;
      if (whole >= enough) return whole;
    }
    for (; brackets != 0; brackets &= brackets - 1) {
      const size_t at = offset + std::countr_zero(brackets);
      const bool isOpening = (block.opening & lowestBit(brackets)) != 0;
      if (depth == 0 && objectsOnly && whole > 0 && !isNextObject(padded, whole, at)) return whole;
      if (depth == 0 && !isOpening) return at;
      depth += isOpening ? 1 : -1;
      if (depth == 0) whole = at + 1;
      if (whole >= enough) return whole;
    }
  }
  return whole;
}

} // namespace flamelet
