#include "read/formats.h"

#include "base/text.h"
#include "read/dialects/json_formats.h"
#include "read/dialects/json_reader.h"
#include "read/dialects/otlp_proto_reader.h"
#include "read/folded_reader.h"
#include "read/pprof_reader.h"

#include <algorithm>
#include <array>

namespace flamelet {
namespace {

using namespace std::string_view_literals;

bool isControl(char byte) { return static_cast<uint8_t>(byte) < ' ' && !isSpace(byte) && byte != '\x1b'; }

// A stray control byte in a name does not make a file binary.
bool isText(std::string_view head) {
  return static_cast<size_t>(std::ranges::count_if(head, isControl)) <= head.size() / 50;
}

// A folded line can start with a bracket too, as in `[unknown];main 1`.
bool isJson(std::string_view head) {
  const std::string_view inner = head.substr(std::min(head.find_first_not_of("[ \t\r\n"), head.size()));
  if (inner.starts_with('{')) {
    const std::string_view members = trimStart(inner.substr(1));
    return members.empty() || members.starts_with('"') || members.starts_with('}');
  }
  return trimStart(head).starts_with('[') && (inner.empty() || inner.starts_with(']') || inner.starts_with('"'));
}

bool isPprof(std::string_view head) { return std::ranges::any_of(head, isControl) && startsAsPprof(head); }

// A header of five words, of 32 or 64 bits: 0, 3, 0, the period, 0.
bool isGperftools(std::string_view head) {
  return startsWithAny(head, {"\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"sv, "\0\0\0\0\3\0\0\0\0\0\0\0"sv,
                              "heap profile: ", "--- contention", "--- mutex", "goroutine profile: total "});
}

bool isMarkup(std::string_view head) {
  return startsWithAny(trimStart(head), {"<?xml", "<svg", "<!DOCTYPE", "<!doctype", "<html"});
}

// Node's console.dir writes keys bare and strings in single quotes.
bool isNodeConsoleSpan(std::string_view head) { return head.contains("\n  traceId: '") && head.contains("\n  id: '"); }

struct Refusal {
  bool (*recognises)(std::string_view head);
  std::string_view advice;
};

constexpr std::array kRefusals = {
    Refusal{isGperftools,
            "This is a legacy gperftools or Go text profile. Convert it first: pprof -proto FILE > profile.pb.gz"},
    Refusal{[](std::string_view head) { return head.starts_with("FLR\0"sv); },
            "This is a Java Flight Recorder file. Convert it first, with async-profiler: jfrconv -o collapsed FILE "
            "out.folded"},
    Refusal{[](std::string_view head) { return head.starts_with("PERFILE2"); },
            "This is a perf.data file. Convert it first: perf script -i FILE | stackcollapse-perf.pl > out.folded"},
    Refusal{[](std::string_view head) { return head.starts_with("PK\3\4"); },
            "This is a zip archive. Unpack it first: unzip FILE"},
    Refusal{[](std::string_view head) { return head.starts_with("\x28\xb5\x2f\xfd"); },
            "This is compressed with zstd. Unpack it first: zstd -d FILE"},
    Refusal{isNodeConsoleSpan, kJavaScriptConsoleAdvice},
    Refusal{isMarkup, "This is an HTML, SVG or XML document, not a profile. Open the data that it was made from."},
};

constexpr std::array kFormats = {
    Format{.name = "otlp", .recognises = startsAsOtlpProto, .makeReader = makeOtlpProtoReader},
    Format{.name = "otlp", .recognises = startsAsFramedOtlpProto, .makeReader = makeFramedOtlpProtoReader},
    Format{.name = "pprof", .recognises = isPprof, .makeReader = makePprofReader},
    Format{.name = "json", .recognises = isJson, .makeReader = makeJsonReader},
    Format{.name = "folded", .recognises = isText, .makeReader = makeFoldedReader},
};

} // namespace

const Format& formatOf(std::string_view head) {
  if (head.size() < kHeadSize && trim(head).empty()) throw BadInput("The file is empty.");
  for (const Refusal& refusal : kRefusals) {
    if (refusal.recognises(head)) throw BadInput(std::string(refusal.advice));
  }
  for (const Format& format : kFormats) {
    if (format.recognises(head)) return format;
  }
  std::string start;
  for (const char byte : head.substr(0, 8)) start += concat(' ', toHex(static_cast<uint8_t>(byte), 2));
  throw BadInput(concat("This is binary data, but neither pprof nor OTLP (at offset 0:", start, "). ", kWhatIsRead));
}

} // namespace flamelet
