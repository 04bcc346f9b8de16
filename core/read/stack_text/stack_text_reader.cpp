#include "read/stack_text/stack_text_reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "read/common/source_place.h"

namespace flamelet::stack_text {

std::string_view withoutBytesLiteral(std::string_view name) {
  return name.size() > 3 && name.starts_with("b'") && name.ends_with('\'') ? name.substr(2, name.size() - 3) : name;
}

Content StackTextReader::finish() {
  if (log.size() == 0) throw NoRecording("This looks like a tracer's output, but it has no whole stack with a count.");
  if (isWithinStack() || isLastLineCut_)
    log.warnings().add("truncated", "The file is cut short: its last stack has no count, and was left out.");
  log.warnings().add("skipped-lines",
                     concat("Lines that are no part of a stack with a count were skipped, first ", firstSkipped(), '.'),
                     skipped());
  return std::move(log).finish(0);
}

FrameId StackTextReader::frameOf(std::string_view text) {
  ProfileBuilder& builder = log.builder();
  Frame frame;
  std::string_view rest = text;
  if (const std::string_view first = takeWord(rest); first.size() >= 6 && !rest.empty() && parseHex(first)) {
    frame.address = parseHex(first).value_or(0);
    text = rest;
  }
  if (const size_t open = text.rfind(" (");
      frame.address != 0 && open != std::string_view::npos && text.ends_with(')')) {
    frame.mapping = builder.mapping({.path = builder.string(text.substr(open + 2, text.size() - open - 3))});
    frame.kind = builder.kindIn(frame.mapping);
    text = text.substr(0, open);
  }
  text = withoutBytesLiteral(text);
  if (text.starts_with("[inlined] ")) frame.kind = FrameKind::Inlined;
  text = withoutPrefix(text, "[inlined] ");
  SourcePlace place;
  if (const size_t at = text.find('@', text.find('+'));
      at != std::string_view::npos && isDigit(text[at - 1]) && isDigit(text.back())) {
    place = sourcePlaceIn(text.substr(at + 1));
    text = text.substr(0, at);
  }
  if (const size_t plus = text.rfind('+');
      plus != std::string_view::npos && plus > 0 &&
      (text.substr(plus).starts_with("+0x") ? parseHex(text.substr(plus + 1)) : parseUnsigned(text.substr(plus + 1))))
    text = text.substr(0, plus);
  // DTrace prints an address after the binary, where it has no symbol.
  if (const size_t tick = text.find("`0x"); tick != std::string_view::npos && parseHex(text.substr(tick + 1))) {
    return builder.unsymbolizedFrame({.mapping = builder.mapping({.path = builder.string(text.substr(0, tick))}),
                                      .address = parseHex(text.substr(tick + 1)).value_or(0)});
  }
  frame.function = builder.function({.name = builder.string(text), .file = builder.string(place.file)});
  frame.line = place.line;
  return builder.frame(frame);
}

void StackTextReader::addKey(std::string_view text) {
  ++keys_;
  labels = log.withLabel(labels, keys_ == 1 ? "key" : concat("key ", keys_), text);
}

void StackTextReader::addSample(size_t metric, double value) {
  log.addSample(log.builder().stackOfLeafFirst(leafFirst), labels);
  log.setValue(metric, value);
  forgetStack();
}

void StackTextReader::forgetStack() {
  leafFirst.resize(0, {});
  labels = kRoot<LabelSetId>;
  keys_ = 0;
}

void StackTextReader::skipUnlessBanner(std::string_view line) {
  if (!startsWithAny(line, {"Attaching ", "Attached ", "Sampling at ", "Tracing ", "Detaching", "^C",
                            "dtrace: description ", "CPU  "})) {
    skip(line);
    isLastLineCut_ = isUnended();
  }
}

} // namespace flamelet::stack_text
