#include "read/perf/perf_lines.h"

#include "base/numbers.h"
#include "base/text.h"

#include <array>
#include <charconv>
#include <utility>

namespace flamelet::perf {
namespace {

constexpr size_t kLongAddress = 12;
constexpr size_t kAddressWidth = 16;
constexpr size_t kMostDecimals = 9;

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
  size_t start = text.size();
  while (start > 0 && !isSpace(text[start - 1])) --start;
  const std::string_view word = text.substr(start);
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

// A timestamp such as `5.000100:`, with up to nine decimals.
bool isTime(std::string_view word) {
  const size_t dot = word.find('.');
  return word.ends_with(':') && dot != std::string_view::npos && word.size() - dot - 2 <= kMostDecimals &&
         isAllOf(word.substr(0, dot), isDigit) && isAllOf(word.substr(dot + 1, word.size() - dot - 2), isDigit);
}

// Requires `isTime`. Returns nothing for a time that no clock has, which perf gives the samples of `--off-cpu`.
std::optional<int64_t> nanosecondsIn(std::string_view word) {
  constexpr uint64_t kLatestSecond = 2'200'000'000;
  const size_t dot = word.find('.');
  const uint64_t seconds = parseUnsigned(word.substr(0, dot)).value_or(UINT64_MAX);
  uint64_t fraction = parseUnsigned(word.substr(dot + 1, word.size() - dot - 2)).value_or(0);
  if (seconds > kLatestSecond) return std::nullopt;
  for (size_t digits = word.size() - dot - 2; digits < kMostDecimals; ++digits) fraction *= 10;
  return static_cast<int64_t>((seconds * 1'000'000'000) + fraction);
}

// Removes the `2026-12-25 20:51:08.797524` of `-F +tod`.
void dropTimeOfDay(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view clock = takeLastWord(rest);
  if (clock.size() < 8 || clock[2] != ':' || clock[5] != ':') return;
  const std::string_view date = takeLastWord(rest);
  if (date.size() == 10 && date[4] == '-' && date[7] == '-') text = rest;
}

// A command may hold spaces, digits and brackets, so its end is found from the right. Returns true if there is an id.
bool readThread(std::string_view text, Header& header) {
  dropTimeOfDay(text);
  std::string_view before = text;
  std::string_view word = takeLastWord(text);
  const auto advance = [&] {
    before = text;
    word = takeLastWord(text);
  };
  const bool followsId = !text.empty() && (isDigit(text.back()) || text.back() == ']');
  if (word.size() <= 2 && isAllOf(word, isUpper) && followsId) advance(); // -F +misc
  if (word.starts_with('[') && word.ends_with(']') && isId(word.substr(1, word.size() - 2))) {
    header.cpu = word.substr(1, word.size() - 2);
    while (header.cpu.size() > 1 && header.cpu.front() == '0') header.cpu.remove_prefix(1);
    advance();
  }
  const size_t slash = word.find('/');
  const std::string_view pid = slash == std::string_view::npos ? "" : word.substr(0, slash);
  const bool hasId = isId(word.substr(slash + 1)) && (slash == std::string_view::npos || isId(pid));
  header.tid = hasId ? word.substr(slash + 1) : "";
  header.pid = hasId ? pid : "";
  header.command = trim(hasId ? text : before);
  return hasId;
}

// Without a timestamp, a period looks like a thread id. perf pads periods to ten columns, which tells them apart.
void takePeriod(std::string_view& text, Header& header) {
  constexpr size_t kPeriodWidth = 10;
  std::string_view rest = text;
  const std::optional<uint64_t> period = parseUnsigned(takeLastWord(rest));
  if (!period) return;
  Header trial;
  readThread(rest, trial);
  const size_t width = trimEnd(text).size() - rest.size();
  const bool isPadded = rest.empty() ? width == kPeriodWidth || trim(text).size() > kPeriodWidth : width > kPeriodWidth;
  if (!isPadded && trial.pid.empty() && (trial.cpu.empty() || trial.tid.empty())) return;
  header.period = period;
  text = rest;
}

// The offset of the white space before the last address that is padded to its full width, or npos.
size_t startOfPaddedFrame(std::string_view line) {
  size_t found = std::string_view::npos;
  for (std::string_view tail = line, word = firstWord(tail); !word.empty(); word = firstWord(tail)) {
    const size_t width = tail.size() - after(tail, word).size();
    if (width > kAddressWidth && word.size() <= kAddressWidth && isAllOf(word, isHexDigit))
      found = line.size() - tail.size();
    tail = after(tail, word);
  }
  return found;
}

constexpr std::array<std::string_view, 5> kTrailingFields = {" insn: ", " ilen: ", " ABI:", " IPC: ", " 0x"};

// Removes the fields that follow the only frame of a sample.
std::string_view withoutTrailingFields(std::string_view rest) {
  if (rest.ends_with(')') && !rest.contains(" IPC: ")) return rest;
  const size_t module = std::min(rest.rfind(" (/"), rest.rfind(" (["));
  if (const size_t close = rest.find(") ", module); close != std::string_view::npos) return rest.substr(0, close + 1);
  for (const std::string_view field : kTrailingFields) rest = rest.substr(0, rest.find(field));
  return rest;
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
  // Linux limits a command to 15 bytes. Other producers do not, so the words before the event have a limit too.
  constexpr size_t kLongestCommand = 15;
  constexpr int kMostWords = 24;
  const size_t indent = line.size() - trimStart(line).size();
  std::optional<Header> best;
  std::string_view word = firstWord(line);
  for (int count = 0; !word.empty() && count < kMostWords; word = firstWord(after(line, word)), ++count) {
    if (!word.ends_with(':') || word.size() == 1) continue;
    std::string_view before = line.substr(0, word.data() - line.data());
    Header header{.hasTime = isTime(word)};
    if (header.hasTime) {
      header.timeNs = nanosecondsIn(word);
      readAfterTime(after(line, word), header);
    } else {
      header.event = word.substr(0, word.size() - 1);
      header.rest = trimStart(after(line, word));
      takePeriod(before, header);
    }
    if (!readThread(before, header) && !header.hasTime) continue;
    // A command such as `job 12 io: x` looks like a header itself, so a later reading wins while it could be right.
    // perf writes at least six decimals, which no ordinary command has.
    header.isCertain = header.hasTime && word.size() - word.find('.') > 7;
    if (header.isCertain) return header;
    const bool isWeaker = best && best->hasTime && !best->tid.empty() && !header.hasTime;
    if (!best || (header.command.size() <= kLongestCommand && !isWeaker)) best = header;
    if (best->hasTime && before.size() + word.size() > indent + kLongestCommand) break;
  }
  return best;
}

Header parseBareHeader(std::string_view line) {
  const size_t frame = std::min(startOfPaddedFrame(line), line.size());
  Header header{.rest = line.substr(frame)};
  std::string_view fields = line.substr(0, frame);
  if (fields.ends_with(':')) {
    header.event = takeLastWord(fields);
    header.event.remove_suffix(1);
  }
  takePeriod(fields, header);
  readThread(fields, header);
  return header;
}

bool hasPaddedFrame(std::string_view line) {
  const size_t frame = startOfPaddedFrame(line);
  const std::optional<FrameLine> parsed =
      frame == std::string_view::npos ? std::nullopt : frameAtEnd(line.substr(frame));
  return parsed && (parsed->symbol.empty() ? parsed->module.has_value() : !isDigit(parsed->symbol.front()));
}

bool isIndentedAsFrame(std::string_view line) {
  if (line.starts_with('\t')) return true;
  const std::string_view address = firstWord(line);
  return line.size() - after(line, address).size() > kAddressWidth + 1 && startOfPaddedFrame(line) == 0;
}

bool isTrailer(std::string_view line) {
  const std::string_view first = firstWord(line);
  const bool isPageSize = first == "N/A" || (first.size() > 1 && isDigit(first.front()) && isUpper(first.back()));
  const bool isPhysicalAddress = isAllOf(first, isHexDigit) && line.find(first) + first.size() == kAddressWidth;
  return line.starts_with(' ') &&
         (isPageSize || isPhysicalAddress ||
          std::ranges::any_of(kTrailingFields, [&](std::string_view field) { return line.starts_with(field); }));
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
  // A path may have one that is never closed.
  if (open + 1 < text.size() && text[open + 1] != '/' && text[open + 1] != '[' && text.contains(" (/"))
    open = text.rfind(" (/") + 1;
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
  rest = withoutTrailingFields(rest);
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
