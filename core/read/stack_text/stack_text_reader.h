#pragma once

#include "read/common/line_reader.h"
#include "read/common/sample_log.h"

namespace flamelet::stack_text {

// Some of bcc's tools print a name as Python's literal of its bytes: `b'main'`.
std::string_view withoutBytesLiteral(std::string_view name);

// What the readers of all the tracers share.
class StackTextReader : public LineReader {
public:
  explicit StackTextReader(const ReadContext& context) : log(context.warnings) {}

  Content finish() override;

protected:
  virtual bool isWithinStack() const = 0;

  // `parse+18`, `parse+18@/src/a.c:7`, ``libc.so.1`read+0x1f``, or as perf prints it: `7f12ab read+18
  // (/lib/libc.so.6)`.
  FrameId frameOf(std::string_view text);
  // Adds a key that is no stack, such as the command's name, to the labels of the next sample.
  void addKey(std::string_view text);
  void addSample(size_t metric, double value);
  void forgetStack();
  // Counts a line that is no part of a stack, unless it is one of a tracer's usual banners.
  void skipUnlessBanner(std::string_view line);

  SampleLog log;
  PlainVector<FrameId> leafFirst;
  LabelSetId labels = kRoot<LabelSetId>;

private:
  int keys_ = 0;
  bool isLastLineCut_ = false;
};

} // namespace flamelet::stack_text
