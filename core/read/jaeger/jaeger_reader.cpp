#include "read/jaeger/jaeger_reader.h"

#include "base/text.h"
#include "read/common/span_list_reader.h"
#include "read/jaeger/jaeger_span.h"

namespace flamelet::jaeger {
namespace {

// Process ids belong to one trace, and may be defined after its spans, so they are resolved when the trace ends.
class JaegerReader final : public SpanListReader {
public:
  using SpanListReader::SpanListReader;

  Content finish() override {
    endTrace();
    return SpanListReader::finish();
  }

protected:
  Plan plan(std::string_view key, char opening) override {
    isAtProcesses_ = key == "processes" && opening == '{';
    if (isAtProcesses_ || key == "spans") traceDepth_ = outline.depth();
    const Plan usual = SpanListReader::plan(key, opening);
    return isAtProcesses_ ? Plan::Whole : usual;
  }

  void leave() override {
    if (outline.depth() == traceDepth_) endTrace();
    SpanListReader::leave();
  }

  void read(std::string_view array) override {
    if (!isAtProcesses_) return SpanListReader::read(array);
    parser.eachObject(array, "process", [&](json::object processes) {
      eachField(processes, [&](std::string_view id, json::value process) {
        processes_[processNamed(id)] = {.trace = trace_, .resource = readProcess(process, sink)};
      });
    });
  }

  void readSpan(json::object span) override {
    const auto id = idAt<SpanId>(sink.builder().spanCount());
    const std::string_view process = jaeger::readSpan(span, sink);
    if (!process.empty()) waiting_.push_back({.span = id, .process = processNamed(process)});
  }

private:
  struct Process {
    uint64_t trace = 0; // the last trace that defined this process
    ResourceId resource{};
  };

  struct Waiting {
    SpanId span;
    StringId process;
  };

  StringId processNamed(std::string_view id) {
    const StringId process = processIds_.intern(id);
    processes_.resize(processIds_.size());
    return process;
  }

  void endTrace() {
    for (const Waiting& waiting : waiting_) {
      if (const Process& process = processes_[waiting.process]; process.trace == trace_) {
        sink.builder().draft().spans.resource[waiting.span] = process.resource;
        continue;
      }
      sink.warnings().add("unknown-process", [&] {
        return concat("Spans whose processID is not defined in their trace have no service, first ",
                      excerpt(processIds_[waiting.process]), ".");
      });
    }
    waiting_.clear();
    traceDepth_ = 0;
    ++trace_;
  }

  bool isAtProcesses_ = false;
  size_t traceDepth_ = 0;
  uint64_t trace_ = 1;
  StringPool processIds_;
  Column<StringId, Process> processes_;
  std::vector<Waiting> waiting_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<JaegerReader>(context); }

} // namespace flamelet::jaeger
