#include "base/numbers.h"
#include "base/text.h"

#include "read/stack_text/stack_text_reader.h"
#include "read/stack_text/stack_text_readers.h"
#include "symbols/origin_table.h"

#include <cmath>

namespace flamelet::stack_text {
namespace {

// An entry of a map is `@name[keys]: count`. Its keys are parted by commas, and one that is a stack has lines of its
// own.
class BpftraceReader final : public StackTextReader {
public:
  using StackTextReader::StackTextReader;

private:
  bool isWithinStack() const override { return map_.has_value(); }

  void readLine(std::string_view line) override {
    line = withoutPrefix(line, "^C");
    if (line.starts_with('@') && line.contains('[')) return beginEntry(line);
    if (line.empty()) return;
    if (!map_) return skipUnlessBanner(line);
    if (line.starts_with(',') || line.starts_with("]:")) return readKeys(line);
    leafFirst.push_back(frameOf(trimStart(line)));
  }

  void beginEntry(std::string_view line) {
    if (map_) skip(concat('@', *map_, '['), firstLine_);
    forgetStack();
    map_ = line.substr(1, line.find('[') - 1);
    firstLine_ = lineNumber();
    firstStackSize_ = 0;
    hasStack_ = false;
    readKeys(line.substr(line.find('[') + 1));
  }

  void readKeys(std::string_view text) {
    const size_t end = text.rfind("]:");
    // A stack, even an empty one, leaves an empty key on this line.
    hasStack_ |= end == 0 || text.empty();
    for (const auto key : std::views::split(text.substr(0, end), ',')) {
      const std::string_view value = trim(std::string_view(key));
      if (!value.empty()) addKey(value);
      hasStack_ |= value.empty();
    }
    if (isUnended() && text.ends_with("]:")) return;
    if (end != std::string_view::npos) return endEntry(parseDecimal(trim(text.substr(end + 2))));
    if (firstStackSize_ == 0) firstStackSize_ = leafFirst.size();
  }

  void endEntry(std::optional<double> value) {
    const std::string map = std::exchange(map_, std::nullopt).value_or("");
    if (!value || std::abs(*value) > 1e30 || !hasStack_) {
      skip(concat('@', map, '['), firstLine_);
      return forgetStack();
    }
    putKernelFirst();
    // Nothing says whether a map holds counts or sums, but one with no name usually counts samples.
    const size_t metric = map.empty() ? log.countMetric() : log.metric(map, "count", MetricKind::Unknown);
    log.metrics()[metric].isUnitAssumed = true;
    addSample(metric, *value);
  }

  // `@[ustack, kstack]` prints the callers before their callees.
  void putKernelFirst() {
    FrameId* const second = leafFirst.begin() + firstStackSize_;
    if (second != leafFirst.begin() && second != leafFirst.end() &&
        isKernelEntry(log.builder().nameOf(leafFirst.back())))
      std::ranges::rotate(leafFirst, second);
  }

  std::optional<std::string> map_; // set within an entry
  uint64_t firstLine_ = 0;
  size_t firstStackSize_ = 0;
  bool hasStack_ = false;
};

} // namespace

bool matchesBpftrace(std::string_view head) {
  for (bool isInEntry = false; !head.empty();) {
    const std::string_view line = withoutPrefix(takeLine(head), "^C");
    const size_t end = line.rfind("]: ");
    if (line.starts_with('@')) {
      isInEntry = line.contains('[') && (line.ends_with('[') || line.ends_with(','));
    } else if (isInEntry && end != std::string_view::npos && (end == 0 || line.starts_with(',')) &&
               parseDecimal(line.substr(end + 3))) {
      return true;
    }
  }
  return false;
}

std::unique_ptr<Reader> makeBpftraceReader(const ReadContext& context) {
  return std::make_unique<BpftraceReader>(context);
}

} // namespace flamelet::stack_text
