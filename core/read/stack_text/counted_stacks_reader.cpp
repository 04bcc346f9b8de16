#include "base/numbers.h"
#include "base/text.h"
#include "read/stack_text/stack_text_reader.h"
#include "read/stack_text/stack_text_readers.h"

namespace flamelet::stack_text {
namespace {

size_t indentationOf(std::string_view line) { return line.size() - trimStart(line).size(); }

// An indented number ends a stack. A blank line does not, since DTrace puts one between its kernel and user halves.
class CountedStacksReader final : public StackTextReader {
public:
  using StackTextReader::StackTextReader;

private:
  struct Line {
    size_t indentation = 0;
    uint64_t number = 0;
    StringId text{};
  };

  bool isWithinStack() const override { return !lines_.empty(); }

  void readLine(std::string_view line) override {
    const bool namesProbe = std::exchange(isUnderProbeHeader_, line.starts_with("CPU  "));
    if (line.empty() || namesProbe) return;
    // A histogram, from DTrace's quantize(), has no one count.
    const bool isHistogram =
        line.contains("- Distribution -") || (lines_.empty() && line.contains(" |") && isDigit(line.back()));
    if (indentationOf(line) == 0 || isHistogram) return readBanner(line);
    if (const std::optional<uint64_t> count = parseUnsigned(trimStart(line)))
      return endStack(static_cast<double>(*count));
    lines_.push_back(
        {.indentation = indentationOf(line), .number = lineNumber(), .text = log.builder().string(trimStart(line))});
  }

  // `Sampling at 49 Hertz of all threads…`, or `Tracing off-CPU time (us) of all threads…`
  void readBanner(std::string_view line) {
    if (line.starts_with("Sampling at ")) isSampled_ = true;
    if (line.starts_with("Tracing ") && line.contains(" time (us)")) isOffCpu_ = true;
    for (const Line& unended : std::exchange(lines_, {})) skip(log.builder().text(unended.text), unended.number);
    skipUnlessBanner(line);
  }

  void endStack(double count) {
    // DTrace's frames have backticks, and it indents a key that is no stack, such as `execname`, less than those.
    size_t framesIndentation = 0;
    for (const Line& line : lines_) {
      if (log.builder().text(line.text).contains('`')) framesIndentation = line.indentation;
    }
    for (const Line& line : std::exchange(lines_, {})) {
      const std::string_view text = log.builder().text(line.text);
      if (line.indentation < framesIndentation && !text.contains('`')) {
        addKey(text);
      } else {
        readStackLine(text);
      }
    }
    const size_t metric = isOffCpu_ ? log.metric("off_cpu", "microseconds", MetricKind::Measured) : log.countMetric();
    log.metrics()[metric].isUnitAssumed = !isOffCpu_ && !isSampled_;
    addSample(metric, count);
  }

  void readStackLine(std::string_view text) {
    std::string_view rest = text;
    const std::string_view first = takeWord(rest);
    if (first == "--") {
      // Alone it parts the kernel's frames from the program's. offwaketime doubles it, below the waker's frames.
      if (rest == "--") markWakers();
    } else if (first == "-" || first == "target:" || first == "waker:") {
      readCommand(first == "waker:" ? "waker" : "process", rest);
    } else if (const size_t open = text.rfind(" [");
               open != std::string_view::npos && parseUnsigned(withoutSuffix(text.substr(open + 2), "]"))) {
      readCommand("process", text);
    } else {
      leafFirst.push_back(frameOf(text));
    }
  }

  // `command (pid)`, `command [pid]` or `command pid`
  void readCommand(std::string_view key, std::string_view text) {
    const size_t space = text.rfind(' ');
    std::string_view pid = text.substr(space + 1);
    if (pid.find_first_of("([") == 0) pid = pid.substr(1, pid.size() - 2);
    const bool hasPid = space != std::string_view::npos && parseUnsigned(pid);
    labels = log.withLabel(labels, key, withoutBytesLiteral(text.substr(0, hasPid ? space : text.size())));
    if (hasPid && key == "process") labels = log.withLabel(labels, "pid", pid);
  }

  void markWakers() {
    for (FrameId& id : leafFirst) {
      Frame frame = log.builder().frameAt(id);
      frame.kind = FrameKind::Waker;
      id = log.builder().frame(frame);
    }
  }

  PlainVector<Line> lines_; // of the stack so far
  bool isUnderProbeHeader_ = false;
  bool isSampled_ = false;
  bool isOffCpu_ = false;
};

} // namespace

// An indented frame, an indented number, and then a blank line or the end.
bool matches(std::string_view head) {
  for (std::string_view above, line; !head.empty() || !line.empty();) {
    const std::string_view below = takeLine(head);
    const bool isFrame = indentationOf(above) > 0 && !parseDecimal(trimStart(above));
    if (isFrame && indentationOf(line) >= indentationOf(above) && parseUnsigned(trimStart(line)) && below.empty())
      return true;
    // DTrace aligns counts on the right, so a long one is indented less than the frames.
    if (isFrame && above.contains('`') && indentationOf(line) > 0 && parseUnsigned(trimStart(line))) return true;
    above = std::exchange(line, below);
  }
  return false;
}

std::unique_ptr<Reader> makeReader(const ReadContext& context) {
  return std::make_unique<CountedStacksReader>(context);
}

} // namespace flamelet::stack_text
