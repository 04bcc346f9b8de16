#include "read/thread_dump/dump_reader.h"

#include "base/text.h"
#include "read/common/head_tests.h"
#include "read/thread_dump/thread_dump_readers.h"

#include <array>

namespace flamelet::thread_dump {

bool hasNoSpans(std::string_view head) {
  return !hasJson(head) || std::ranges::none_of(std::array{"span", "Span", "traceId"},
                                                [&](std::string_view key) { return head.contains(key); });
}

void DumpReader::beginDump() {
  endThread();
  if (!threads.empty() && threads.back().dump == dump_) ++dump_;
}

void DumpReader::beginThread(double count) {
  endThread();
  threads.push_back({.count = count, .dump = dump_});
  isInThread_ = true;
}

void DumpReader::endThread() {
  if (!std::exchange(isInThread_, false)) return;
  for (const FrameId frame : std::exchange(callers_, {})) leafFirst.push_back(frame);
  threads.back().stack = log.builder().stackOfLeafFirst(leafFirst);
  leafFirst.resize(0, {});
}

void DumpReader::addLabel(std::string_view key, std::string_view value) {
  threads.back().labels = log.withLabel(threads.back().labels, key, value);
}

void DumpReader::addFrame(std::string_view name, std::string_view file, uint32_t line, uint64_t address) {
  ProfileBuilder& builder = log.builder();
  const FunctionId function = builder.function({.name = builder.string(name), .file = builder.string(file)});
  leafFirst.push_back(builder.frame({.function = function, .line = line, .address = address}));
}

Content DumpReader::finish() {
  endThread();
  const size_t metric = log.metric(metric_, "count", MetricKind::Measured);
  const bool hasSeveral = !threads.empty() && threads.back().dump > 0;
  for (const Thread& thread : threads) {
    if (thread.stack == kRoot<StackId>) {
      log.warnings().add("stackless-threads", "Threads with no stack, such as the runtime's own, were left out.");
      continue;
    }
    log.addSample(thread.stack,
                  hasSeveral ? log.withLabel(thread.labels, kDumpKey, concat(thread.dump + 1)) : thread.labels);
    log.setValue(metric, thread.count);
  }
  if (log.size() == 0) throw NoRecording("This looks like a thread dump, but no thread in it has a stack.");
  log.warnings().add("skipped-lines",
                     concat("Lines that are no part of a thread's stack were skipped, first ", firstSkipped(), '.'),
                     skipped());
  return std::move(log).finish(metric, hasSeveral);
}

} // namespace flamelet::thread_dump
