#include "read/perf/perf_lines.h"

#include "base/numbers.h"
#include "base/text.h"

#include <charconv>
#include <utility>

namespace flamelet::perf {
namespace {

constexpr size_t kLongAddress = 12;

bool isHexDigit(char byte) { return isDigit(byte) || (byte >= 'a' && byte <= 'f'); }
bool isAllOf(std::string_view text, bool (*test)(char)) { return !text.empty() && std::ranges::all_of(text, test); }

std::string_view firstWord(std::string_view text) {
  text = trimStart(text);
  return {text.begin(), std::ranges::find_if(text, isSpace)};
}

std::string_view after(std::string_view text, std::string_view word) {
  return text.substr(word.data() + word.size() - text.data());
}

std::string_view takeLastWord(std::string_view& text) {
  text = trimEnd(text);
  const std::string_view word = text.substr(text.find_last_of(" \t") + 1);
  text = trimEnd(text.substr(0, text.size() - word.size()));
  return word;
}

// Removes `prefix` and the hexadecimal number after it from the text. perf writes 0x before every number but 0.
std::optional<uint64_t> takeHexAfter(std::string_view prefix, std::string_view& text) {
  if (!text.starts_with(prefix)) return std::nullopt;
  text.remove_prefix(prefix.size());
  if (text.starts_with("0x")) text.remove_prefix(2);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
  text.remove_prefix(end - text.data());
  return error == std::errc{} ? std::optional(value) : std::nullopt;
}

bool isId(std::string_view word) { return word == "-1" || isAllOf(word, isDigit); }

// Parses a timestamp such as `5.000100:`, with up to nine decimals, as nanoseconds.
std::optional<int64_t> timeIn(std::string_view word) {
  constexpr size_t kDigits = 9;
  constexpr uint64_t kLatestSecond = 2'200'000'000;
  const size_t dot = word.find('.');
  if (!word.ends_with(':') || dot == std::string_view::npos || word.size() - dot - 2 > kDigits) return std::nullopt;
  const std::optional<uint64_t> seconds = parseUnsigned(word.substr(0, dot));
  std::optional<uint64_t> fraction = parseUnsigned(word.substr(dot + 1, word.size() - dot - 2));
  if (!seconds || !fraction || *seconds > kLatestSecond) return std::nullopt;
  for (size_t digits = word.size() - dot - 2; digits < kDigits; ++digits) *fraction *= 10;
  return static_cast<int64_t>((*seconds * 1'000'000'000) + *fraction);
}

// A command may hold spaces, digits and brackets, so its end is found from the right.
bool readThread(std::string_view whole, Header& header) {
  std::string_view text = whole;
  std::string_view word = takeLastWord(text);
  if (header.timeNs && word.size() <= 2 && isAllOf(word, isUpper)) word = takeLastWord(text); // -F +misc
  if (word.starts_with('[') && word.ends_with(']') && isId(word.substr(1, word.size() - 2))) {
    header.cpu = word.substr(1, word.size() - 2);
    while (header.cpu.size() > 1 && header.cpu.front() == '0') header.cpu.remove_prefix(1);
    word = takeLastWord(text);
  }
  const size_t slash = word.find('/');
  header.tid = word.substr(slash + 1);
  header.pid = slash == std::string_view::npos ? "" : word.substr(0, slash);
  header.command = trimStart(text);
  if (isId(header.tid) && (slash == std::string_view::npos || isId(header.pid))) return true;
  // A line with a timestamp is a header, even if it has no thread id.
  header.tid = header.pid = "";
  header.command = trimStart(whole.substr(0, word.data() + word.size() - whole.data()));
  return header.timeNs.has_value();
}

// Without a timestamp, a period looks like a thread id. perf pads periods to ten columns, which tells them apart.
void takePeriod(std::string_view& text, Header& header) {
  constexpr size_t kPeriodWidth = 10;
  std::string_view rest = text;
  const std::optional<uint64_t> period = parseUnsigned(takeLastWord(rest));
  Header trial;
  if (!period || !readThread(rest, trial)) return;
  if (trimEnd(text).size() - rest.size() <= kPeriodWidth && trial.pid.empty() && trial.cpu.empty()) return;
  header.period = period;
  text = rest;
}

void readAfterTime(std::string_view rest, Header& header) {
  std::string_view word = firstWord(rest);
  // With no event name, a number is a period if an address follows it: no symbol looks like an address.
  const std::string_view next = firstWord(after(rest, word));
  const bool isAddressNext = isAllOf(next, isHexDigit) && (next.size() >= kLongAddress || isDigit(next.front()));
  if (next.empty() || next.ends_with(':') || isAddressNext) {
    header.period = parseUnsigned(word);
    if (header.period) rest = after(rest, std::exchange(word, next));
  }
  if (word.size() > 1 && word.ends_with(':')) {
    header.event = word.substr(0, word.size() - 1);
    rest = after(rest, word);
  }
  header.rest = trimStart(rest);
}

} // namespace

std::optional<Header> parseHeader(std::string_view line) {
  // A command name is at most 15 bytes, which bounds the number of words before the event.
  constexpr int kMostWords = 24;
  std::string_view word = firstWord(line);
  for (int count = 0; !word.empty(); word = firstWord(after(line, word))) {
    if (++count > kMostWords) return std::nullopt;
    if (!word.ends_with(':') || word.size() == 1) continue;
    std::string_view before = line.substr(0, word.data() - line.data());
    Header header{.timeNs = timeIn(word)};
    if (header.timeNs) {
      readAfterTime(after(line, word), header);
    } else {
      header.event = word.substr(0, word.size() - 1);
      header.rest = trimStart(after(line, word));
      takePeriod(before, header);
    }
    if (readThread(before, header)) return header;
  }
  Header header;
  takePeriod(line, header);
  return readThread(line, header) ? std::optional(header) : std::nullopt;
}

std::optional<FrameLine> parseFrame(std::string_view line) {
  const std::string_view address = firstWord(line);
  if (address.size() > 16 || !isAllOf(address, isHexDigit)) return std::nullopt;
  FrameLine frame{.symbol = after(line, address)};
  // Converts without a branch, because digits and letters come in no predictable order. 'a' is 0x61.
  for (const unsigned char digit : address)
    frame.address = (frame.address << 4U) | ((digit & 15U) + (9 * (digit >> 6U)));
  std::string_view& text = frame.symbol;
  // Both the symbol and the module may hold parentheses: the module's are the pair that closes the line.
  size_t open = text.size();
  for (int depth = 0; text.ends_with(')') && open > 0;) {
    --open;
    depth += (text[open] == ')' ? 1 : 0) - (text[open] == '(' ? 1 : 0);
    if (depth == 0) break;
  }
  if (open > 0 && open < text.size() && isSpace(text[open - 1])) {
    frame.module = text.substr(open + 1, text.size() - open - 2);
    text = text.substr(0, open);
  }
  text = trim(text);
  size_t digits = text.size();
  while (digits > 0 && isHexDigit(text[digits - 1])) --digits;
  if (text.substr(0, digits).ends_with("+0x")) text = text.substr(0, digits - 3);
  return frame;
}

std::optional<FrameLine> frameAtEnd(std::string_view rest) {
  constexpr size_t kAddressWidth = 16;
  const bool hasModule = rest.ends_with(')');
  std::string_view frame = isAllOf(firstWord(rest), isHexDigit) ? rest : "";
  if (frame.empty() && !hasModule) return std::nullopt;
  // Takes the last address, since a tracepoint's text or a data address (-F +addr) may come first. After the first
  // word, a hex number counts as an address only if it is long or padded.
  for (std::string_view word = firstWord(rest); !word.empty();) {
    const std::string_view tail = after(rest, word);
    word = firstWord(tail);
    if (!isAllOf(word, isHexDigit)) continue;
    const size_t width = tail.size() - after(tail, word).size();
    if ((word.size() >= kLongAddress || width > kAddressWidth) && width < tail.size()) frame = tail;
  }
  return parseFrame(frame).and_then([&](FrameLine found) {
    found.isInCallGraph = false;
    return hasModule || (!found.symbol.empty() && firstWord(frame).size() >= 4) ? std::optional(found) : std::nullopt;
  });
}

std::optional<MmapLine> parseMmap(std::string_view line) {
  const size_t range = line.find(": [", line.find("PERF_RECORD_MMAP"));
  const size_t close = line.find("]: ", range);
  if (close == std::string_view::npos) return std::nullopt;
  std::string_view fields = line.substr(range, close - range);
  const std::optional<uint64_t> start = takeHexAfter(": [", fields);
  const std::optional<uint64_t> size = takeHexAfter("(", fields);
  const std::optional<uint64_t> offset = takeHexAfter(") @ ", fields);
  if (!start || !size || !offset) return std::nullopt;
  const std::string_view protectionAndPath = line.substr(close + 2);
  std::string_view path = trimStart(after(protectionAndPath, firstWord(protectionAndPath)));
  // The kernel's mapping is `[kernel.kallsyms]_text`, but its frames have no suffix.
  if (path.starts_with("[kernel.")) path = path.substr(0, path.find(']') + 1);
  const bool hasBuildId = fields.starts_with(" <") && fields.ends_with('>');
  return MmapLine{.path = path,
                  .buildId = hasBuildId ? fields.substr(2, fields.size() - 3) : "",
                  .start = *start,
                  .size = *size,
                  .fileOffset = *offset};
}

} // namespace flamelet::perf
