#pragma once

#include "read/common/line_reader.h"
#include "read/common/sample_log.h"

namespace flamelet::thread_dump {

// Collects the threads of one dump or several, in any language.
class DumpReader : public LineReader {
public:
  // The metric's name is the language's word for a thread.
  DumpReader(const ReadContext& context, std::string_view metric) : log(context.warnings), metric_(metric) {}

  Content finish() override;

protected:
  struct Thread {
    StackId stack = kRoot<StackId>;
    LabelSetId labels = kRoot<LabelSetId>;
    double count = 1;
    uint32_t dump = 0;
  };

  void beginDump();
  // Ends the thread before it. Frames and labels go to the latest thread until it ends.
  void beginThread(double count = 1);
  void endThread();
  // Says that the frames so far are the callers of those that follow.
  void beginCallees() { callers_ = std::exchange(leafFirst, {}); }
  bool isInThread() const { return isInThread_; }
  void addLabel(std::string_view key, std::string_view value);
  void addFrame(std::string_view name, std::string_view file, uint32_t line, uint64_t address = 0);

  SampleLog log;
  PlainVector<Thread> threads;
  PlainVector<FrameId> leafFirst;

private:
  PlainVector<FrameId> callers_;
  std::string_view metric_;
  uint32_t dump_ = 0;
  bool isInThread_ = false;
};

} // namespace flamelet::thread_dump
