#include "base/numbers.h"
#include "base/text.h"
#include "read/common/source_place.h"
#include "read/thread_dump/dump_reader.h"
#include "read/thread_dump/thread_dump_readers.h"
#include "json/json_values.h"

namespace flamelet::thread_dump {
namespace {

constexpr std::string_view kProfileTitle = "goroutine profile: total ";

// `goroutine 7 [chan receive, 5 minutes]:`, with `gp=0xc000 m=nil` before the bracket after a SIGQUIT.
std::optional<uint64_t> goroutineIdIn(std::string_view line) {
  if (takeWord(line) != "goroutine" || !line.ends_with("]:") || !line.contains('[')) return std::nullopt;
  return parseUnsigned(takeWord(line));
}

// With debug=2, and in a crash, each goroutine is listed, and a frame is a call with its place on the next line. With
// debug=1 equal stacks are counted, and a frame is one line after a `#`.
class GoDumpReader final : public DumpReader {
public:
  explicit GoDumpReader(const ReadContext& context) : DumpReader(context, "goroutine"), parser_(context.warnings) {}

  Content finish() override {
    if (uncounted_ != 0 || !call_.empty() || isLastLineCut_ || (isInThread() && leafFirst.empty()))
      log.warnings().add("truncated",
                         "The dump is cut short, so goroutines are missing, and the last may lack its outer frames.");
    return DumpReader::finish();
  }

private:
  void readLine(std::string_view line) override {
    const std::string call = std::exchange(call_, "");
    isLastLineCut_ = isUnended() && isInThread() && !line.contains(".go:") && !line.contains(".s:");
    if (!call.empty() && line.find_first_of(" \t") == 0) return readPlace(call, trimStart(line));
    if (!call.empty()) skip(call, lineNumber() - 1);
    if (line.empty()) return endThread();
    if (const std::optional<uint64_t> id = goroutineIdIn(line)) return readHeader(*id, line);
    if (line.starts_with(kProfileTitle)) {
      beginDump();
      uncounted_ += parseUnsigned(line.substr(kProfileTitle.size())).value_or(0);
    } else if (const std::optional<uint64_t> count = parseUnsigned(line.substr(0, line.find(" @ 0x")));
               count && line.contains('@')) {
      beginThread(static_cast<double>(*count));
      uncounted_ -= std::min(uncounted_, *count);
    } else if (isInThread()) {
      readStackLine(line);
    } else {
      skip(line);
    }
  }

  void readHeader(uint64_t id, std::string_view line) {
    const std::string_view status = line.substr(line.find('[') + 1, line.size() - line.find('[') - 3);
    const bool followsRunning = std::exchange(isRunning_, status.starts_with("running"));
    // A goroutine that was listed before is in another dump. 0 is the id of every thread's system stack.
    if (const size_t known = ids_.size(); ids_.intern(id) < known && id != 0) {
      ids_ = {};
      ids_.intern(id);
      beginDump();
      // A dump starts with the goroutine that wrote it, which may be a new one each time.
      if (followsRunning && !isRunning_ && known > 1) ++threads.back().dump;
    }
    beginThread();
    isSystemStack_ = id == 0;
    const size_t labels = status.find(" labels:");
    addLabel("state", status.substr(0, std::min(status.find(','), labels)));
    if (labels != std::string_view::npos) readLabels(status.substr(labels + 8));
  }

  void readStackLine(std::string_view line) {
    if (line.starts_with("# labels: ")) return readLabels(line.substr(10));
    if (line.starts_with('#')) return readCountedFrame(line.substr(1));
    // `...12 frames elided...`
    if (line.starts_with("...")) return addFrame("[elided]", "", 0);
    if (line.ends_with(')') || line.starts_with("created by ")) {
      call_ = line;
    } else {
      skip(line);
    }
  }

  void readLabels(std::string_view text) {
    const bool isJson = eachEmbeddedObject(text, parser_, [&](json::object object) {
      eachField(object, [&](std::string_view key, json::value value) { addLabel(key, scalarText(value)); });
    });
    if (!isJson) skip(text);
  }

  // `0x4de1f8  main.subscribe+0x18  /srv/main.go:58`
  void readCountedFrame(std::string_view text) {
    const uint64_t address = parseHex(takeWord(text)).value_or(0);
    const size_t offset = text.find("+0x");
    if (offset == std::string_view::npos)
      return leafFirst.push_back(log.builder().unsymbolizedFrame({.address = address}));
    const std::string_view name = text.substr(0, offset);
    text.remove_prefix(offset);
    takeWord(text);
    const SourcePlace place = sourcePlaceIn(text);
    addFrame(name, place.file, place.line, address);
  }

  // `main.work(0x1, {0x2})`, and then `/srv/main.go:58 +0x1d fp=0xc0 sp=0xc0 pc=0x4d`
  void readPlace(std::string_view call, std::string_view text) {
    if (isSystemStack_) return;
    if (call.starts_with("created by ")) {
      call.remove_prefix(11);
      addLabel("created by", call.substr(0, call.find(" in goroutine ")));
      return endThread();
    }
    const SourcePlace place = sourcePlaceIn(text.substr(0, std::min(text.find(" +0x"), text.find(" fp=0x"))));
    addFrame(call.substr(0, call.rfind('(')), place.file, place.line);
  }

  JsonBatchParser parser_;
  Interner<uint32_t, uint64_t> ids_; // of the dump so far
  std::string call_;                 // the line before, if its place is still to come
  uint64_t uncounted_ = 0;           // how many of the total that was announced have not been listed
  bool isSystemStack_ = false;
  bool isRunning_ = false;
  bool isLastLineCut_ = false;
};

} // namespace

bool matchesGo(std::string_view head) {
  if (!head.contains("goroutine ")) return false;
  while (!head.empty()) {
    const std::string_view line = takeLine(head);
    if (line.starts_with(kProfileTitle) || goroutineIdIn(line)) return true;
  }
  return false;
}

bool matchesGoAmongJson(std::string_view head) {
  return matchesGo(head) && (head.starts_with("goroutine ") || hasNoSpans(head));
}

std::unique_ptr<Reader> makeGoReader(const ReadContext& context) { return std::make_unique<GoDumpReader>(context); }

} // namespace flamelet::thread_dump
