#include "read/macos_sample/macos_sample_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"
#include "read/common/head_tests.h"
#include "read/common/line_reader.h"
#include "read/common/sample_log.h"
#include "read/common/source_place.h"

namespace flamelet::macos_sample {
namespace {

constexpr std::string_view kGraphTitle = "Call graph:";

// Each line has a count that includes its callees', which are the lines under it that are indented further.
class CallGraphReader final : public LineReader {
public:
  explicit CallGraphReader(const ReadContext& context) : log_(context.warnings) {}

  Content finish() override {
    if (isInGraph_ || !hasGraph_)
      throw BadInput("The output of sample is cut short in its call graph, so its self values would be wrong.");
    log_.warnings().add("skipped-lines",
                        concat("Lines of the call graph that have no count were skipped, first ", firstSkipped(), '.'),
                        skipped());
    return std::move(log_).finish(log_.metrics().size() - 1);
  }

private:
  struct Call {
    size_t indentation = 0;
    StackId stack = kRoot<StackId>;
    double self = 0;
  };

  void readLine(std::string_view line) override {
    if (line.starts_with("Analysis of sampling ") || line.starts_with("Sampling process ")) readPeriod(line);
    if (line == kGraphTitle) {
      isInGraph_ = hasGraph_ = true;
    } else if (startsWithAny(line, {"Total number in stack", "Sort by top of stack", "Binary Images:"})) {
      endCalls(0);
      isInGraph_ = false;
    } else if (isInGraph_ && !line.empty()) {
      readCall(line);
    }
  }

  // `… every 1 millisecond`
  void readPeriod(std::string_view line) {
    const size_t every = line.rfind(" every ");
    if (every == std::string_view::npos) return;
    line.remove_prefix(every + 7);
    const auto count = static_cast<double>(parseUnsigned(takeWord(line)).value_or(0));
    periodNs_ = count * conversionFactor(line, "ns").value_or(0);
  }

  void readCall(std::string_view whole) {
    const size_t indentation = std::min(whole.find_first_not_of(" \t+!:|"), whole.size());
    std::string_view rest = whole.substr(indentation);
    const std::optional<uint64_t> count = parseUnsigned(takeWord(rest));
    if (!count) return skip(whole);
    endCalls(indentation);
    Call call{.indentation = indentation, .self = static_cast<double>(*count)};
    if (calls_.empty()) {
      labels_ = log_.labels({{"thread", rest}});
    } else {
      calls_.back().self -= call.self;
      call.stack = log_.builder().stacks().child(calls_.back().stack, frameOf(rest));
    }
    calls_.push_back(call);
  }

  // `name  (in module) + 12  [0x10a2f]  main.c:7`. A function with several addresses lists them all.
  FrameId frameOf(std::string_view text) {
    ProfileBuilder& builder = log_.builder();
    Frame frame;
    SourcePlace place;
    if (const size_t open = text.rfind("  [0x"); open != std::string_view::npos) {
      const std::string_view addresses = text.substr(open + 3);
      frame.address = parseHex(addresses.substr(0, addresses.find_first_of(",]"))).value_or(0);
      place = sourcePlaceIn(trim(addresses.substr(std::min(addresses.find(']'), addresses.size() - 1) + 1)));
      text = text.substr(0, open);
    }
    if (const size_t in = text.rfind("  (in "); in != std::string_view::npos) {
      const std::string_view binary = text.substr(in + 6, text.rfind(')') - in - 6);
      if (binary != "<unknown binary>") frame.mapping = builder.mapping({.path = builder.string(binary)});
      text = text.substr(0, in);
    }
    if (text == "???") return builder.unsymbolizedFrame(frame);
    frame.function = builder.function({.name = builder.string(text), .file = builder.string(place.file)});
    frame.line = place.line;
    return builder.frame(frame);
  }

  void endCalls(size_t indentation) {
    while (!calls_.empty() && calls_.back().indentation >= indentation) {
      const Call call = calls_.takeLast();
      if (call.self < 0)
        log_.warnings().add("misfit-frames",
                            "Some frames are smaller than the sum of their callees, so totals are high.");
      if (call.self <= 0) continue;
      log_.addSample(call.stack, labels_);
      log_.setValue(samples_, call.self);
      // Blocked threads are sampled too.
      if (periodNs_ > 0) log_.setTicks("wall", call.self, periodNs_);
    }
  }

  SampleLog log_;
  size_t samples_ = log_.countMetric();
  double periodNs_ = 0;
  PlainVector<Call> calls_; // from the thread to the latest line
  LabelSetId labels_ = kRoot<LabelSetId>;
  bool isInGraph_ = false;
  bool hasGraph_ = false;
};

} // namespace

bool matches(std::string_view head) { return hasLineStarting(head, kGraphTitle) && head.contains("Thread_"); }

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<CallGraphReader>(context); }

} // namespace flamelet::macos_sample
