#include "read/formats.h"

#include "base/text.h"
#include "read/dialects/json_reader.h"
#include "read/dialects/otlp_proto_reader.h"
#include "read/folded_reader.h"
#include "read/json_scan.h"
#include "read/line_reader.h"
#include "read/perf_reader.h"
#include "read/pprof_reader.h"
#include "read/profiles/readers.h"
#include "read/refusals.h"

#include <algorithm>
#include <array>

namespace flamelet {
namespace {

bool isControl(char byte) { return static_cast<uint8_t>(byte) < ' ' && !isSpace(byte) && byte != '\x1b'; }

// A stray control byte in a name does not make a file binary.
bool isText(std::string_view head) {
  return static_cast<size_t>(std::ranges::count_if(head, isControl)) <= head.size() / 50;
}

bool isPprof(std::string_view head) { return std::ranges::any_of(head, isControl) && startsAsPprof(head); }

// Most lines are stacks of several frames, whatever else there is.
bool isSurelyFolded(std::string_view head) {
  int lead = 0;
  for (std::string_view rest = head; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const size_t weight = line.find_last_not_of("0123456789.");
    if (!line.empty()) lead += line.contains(';') && weight + 1 < line.size() && isSpace(line[weight]) ? 1 : -1;
  }
  return lead > 0 && isText(head);
}

// A tool's banner or a Markdown fence may stand above the data.
bool hasLine(std::string_view head, bool (*startsData)(std::string_view)) {
  for (std::string_view rest = head; !rest.empty(); takeLine(rest)) {
    if (startsData(rest)) return rest.size() == head.size() || isText(head);
  }
  return false;
}

bool startsAsJson(std::string_view head) { return textBeforeJson(trimStart(head), true) == 0; }

bool hasJson(std::string_view head) {
  return hasLine(head, [](std::string_view text) {
    return textBeforeJson(text, true) < std::min(text.find_first_of("\r\n"), text.size());
  });
}

bool isMarkup(std::string_view head) {
  return hasLine(head, [](std::string_view text) {
    return startsWithAny(text.substr(std::min(text.find_first_not_of(" \t"), text.size())),
                         {"<?xml", "<svg", "<!DOCTYPE", "<!doctype", "<html", "<HTML", "<head>", "<meta ", "<h1>"});
  });
}

bool isSvg(std::string_view head) {
  return isMarkup(head) && head.find("<svg") < std::min(head.find("<html"), head.find("<body"));
}

bool isFromAsyncProfiler(std::string_view head) {
  return isMarkup(head) && head.contains("async-profiler") && head.contains("<canvas");
}

// The first that fits counts.
constexpr std::array kFormats = {
    Format{.name = "otlp", .recognises = startsAsOtlpProto, .makeReader = makeOtlpProtoReader},
    Format{.name = "otlp", .recognises = startsAsFramedOtlpProto, .makeReader = makeFramedOtlpProtoReader},
    Format{.name = "pprof", .recognises = isPprof, .makeReader = makePprofReader},
    Format{.name = "folded", .recognises = isSurelyFolded, .makeReader = makeFoldedReader},
    Format{.name = "json", .recognises = startsAsJson, .makeReader = makeJsonReader},
    Format{.name = "flamegraph-html", .recognises = isFromAsyncProfiler, .makeReader = makeAsyncProfilerReader},
    Format{.name = "flamegraph-svg", .recognises = isSvg, .makeReader = makeSvgReader},
    Format{.recognises = isMarkup},
    Format{.name = "perf-script", .recognises = startsAsPerfScript, .makeReader = makePerfReader},
    Format{.name = "json", .recognises = hasJson, .makeReader = makeJsonReader},
    Format{.name = "folded", .recognises = isText, .makeReader = makeFoldedReader},
};

} // namespace

const Format& formatOf(std::string_view head) {
  if (head.size() < kHeadSize && trim(head).empty()) throw BadInput("The file is empty.");
  if (const std::optional<std::string_view> advice = adviceFor(head)) throw BadInput(std::string(*advice));
  for (const Format& format : kFormats) {
    if (!format.recognises(head)) continue;
    if (format.makeReader == nullptr) throw BadInput(std::string(adviceForPage(head)));
    return format;
  }
  std::string start;
  for (const char byte : head.substr(0, 8)) start += concat(' ', toHex(static_cast<uint8_t>(byte), 2));
  throw BadInput(concat("This is binary data, but neither pprof nor OTLP (at offset 0:", start, "). ", kWhatIsRead));
}

} // namespace flamelet
