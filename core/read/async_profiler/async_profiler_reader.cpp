#include "read/async_profiler/async_profiler_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/drawn_frames.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"

namespace flamelet::async_profiler {
namespace {

// Returns the content of the single-quoted JavaScript string at the start of the text.
std::string quotedText(std::string_view text) {
  std::string plain;
  for (size_t at = 1; at < text.size() && text[at] != '\''; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    plain += text[at];
  }
  return plain;
}

// The page's script ends in a call for each frame, a line each. They are read as text, and never run.
//   Version 2: f(level, left, width, type, 'name')
//   Later:     a table of names, and then f(key, level, step to the right, width), or u(key, width) for a frame above
//              the last and n(key, width) for one beside it. A key is 8 × name + type; with no width it is the last's.
class AsyncProfilerReader final : public LineReader {
public:
  explicit AsyncProfilerReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    if (frames_.empty()) {
      throw BadInput(
          "This page from async-profiler holds no flame graph, or is cut short. Record with -o collapsed, or "
          "convert the recording: jfrconv -o collapsed FILE out.folded");
    }
    if (!hasEnded_)
      log_.warnings().add("truncated",
                          "The page is cut short. The frames that are missing count as their callers' self.");
    log_.warnings().add("skipped-lines",
                        concat("Frames that could not be read were skipped, first ", firstSkipped(), "."), skipped());
    return profileDrawnAs(std::move(frames_), 0, "samples", std::move(log_));
  }

private:
  void readLine(std::string_view line) override {
    line = trimStart(line);
    if (line.contains("</script>") && !line.contains('\'')) hasEnded_ = !frames_.empty();
    if (line.starts_with("[0x")) ++colors_;
    if (line.starts_with("const cpool")) isInTable_ = true;
    if (line.starts_with(']')) isInTable_ = false;
    if (isInTable_ && line.starts_with('\'')) return readName(quotedText(line));
    if (line.size() < 3 || !startsWithAny(line, {"f(", "u(", "n("}) || !isDigit(line[2])) return;
    if (hasEnded_) throw BadInput("The file has several pages, one after another. Open them as files of their own.");
    if (!line.contains(')') || !readCall(line)) skip(line);
  }

  // A name's first character encodes the length of the prefix that it shares with the previous name.
  void readName(const std::string& entry) {
    if (names_.empty() || entry.empty()) return names_.push_back(entry);
    names_.push_back(names_.back().substr(0, static_cast<uint8_t>(entry.front() - ' ')) + entry.substr(1));
  }

  bool readCall(std::string_view line) {
    std::array<double, 4> numbers{};
    std::string_view rest = line.substr(2);
    for (double& number : numbers) {
      const size_t size = std::min(rest.find_first_not_of("-0123456789"), rest.size());
      number = std::clamp(parseDecimal(rest.substr(0, size)).value_or(0), -1e18, 1e18);
      rest.remove_prefix(size + (rest.substr(size).starts_with(',') ? 1 : 0));
    }
    const auto [first, second, third, fourth] = numbers;
    if (names_.empty()) {
      if (!rest.starts_with('\'')) return false;
      add({.row = first, .left = second, .width = third}, quotedText(rest), static_cast<uint64_t>(std::abs(fourth)));
      return true;
    }
    const auto key = static_cast<uint64_t>(first);
    if (key / 8 >= names_.size()) return false;
    DrawnFrame frame = frames_.empty() ? DrawnFrame{} : frames_.back();
    if (line[0] == 'f') frame.row = second;
    if (line[0] == 'u') ++frame.row;
    if (line[0] != 'u') frame.left += line[0] == 'f' ? third : frame.width;
    if (const double width = line[0] == 'f' ? fourth : second; width != 0) frame.width = width;
    add(frame, names_[key / 8], key % 8);
    return true;
  }

  void add(DrawnFrame frame, std::string_view name, uint64_t type) {
    using enum FrameKind;
    // Early versions have fewer types, in another order.
    constexpr std::array kKinds = {Plain, Jit, Inlined, Plain, Plain, Kernel, Jit};
    const FrameKind kind = colors_ == kKinds.size() && type < kKinds.size() ? kKinds[type] : Plain;
    frame.value = frame.width;
    frame.frame = frame.row == 0 ? kNone<FrameId> : frameDrawnAs(name, kind, log_.builder());
    frames_.push_back(frame);
  }

  SampleLog log_;
  std::vector<std::string> names_;
  std::vector<DrawnFrame> frames_;
  size_t colors_ = 0;
  bool isInTable_ = false;
  bool hasEnded_ = false;
};

} // namespace

bool matches(std::string_view head) {
  return isMarkup(head) && head.contains("async-profiler") && head.contains("<canvas");
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<AsyncProfilerReader>(context);
}

} // namespace flamelet::async_profiler
