#pragma once

#include "support.h"

// What the tests of the trace readers share.
namespace flamelet::dialects {

inline constexpr int64_t kEpochUs = 1'700'000'000'000'000;
inline constexpr int64_t kEpochNs = kEpochUs * 1000;

inline std::string joined(const std::vector<std::string>& parts, std::string_view between = ",") {
  std::string text;
  for (const std::string& part : parts) text += concat(text.empty() ? "" : between, part);
  return text;
}

inline std::string listOf(const std::vector<std::string>& parts) { return concat('[', joined(parts), ']'); }

// A line for each span, in the file's order, as `key<parent service: name start+duration`, and then the warnings.
inline std::string spansOf(std::string_view bytes, size_t chunkSize = kAtOnce) {
  const Document document = load(bytes, chunkSize);
  const auto& traces = *document.content.traces;
  const auto& spans = traces.spans;
  constexpr std::array<std::string_view, 6> kKinds = {"", " internal", " server", " client", " producer", " consumer"};
  std::string text;
  for (const SpanId span : spans.key.ids()) {
    const int64_t start = spans.startNs[span];
    text +=
        concat(toHex(spans.key[span]), '<', toHex(spans.parentKey[span]), ' ',
               traces.strings[traces.resources.service[spans.resource[span]]], ": ", traces.strings[spans.name[span]],
               start == kNoTime ? "" : concat(' ', start - kEpochNs, '+', spans.endNs[span] - start),
               kKinds[static_cast<size_t>(spans.kind[span])], spans.isShared[span] != 0 ? " shared" : "",
               spans.isError[span] != 0 ? " error" : "", '\n');
  }
  return text + showWarnings(document.warnings);
}

inline Traces tracesIn(std::string_view bytes) { return std::move(*load(bytes).content.traces); }

inline std::string wordsFor(const Traces& traces, const std::vector<Detail>& details) {
  std::vector<std::string> words;
  for (const Detail& detail : details) {
    const std::string_view key = traces.strings[detail.key];
    switch (detail.kind) {
    case DetailKind::Attribute: words.push_back(concat(key, '=', detail.text)); break;
    case DetailKind::StatusMessage: words.push_back(concat("status ", detail.text)); break;
    case DetailKind::EventAttribute:
    case DetailKind::LinkAttribute: words.push_back(concat('(', key, '=', detail.text, ')')); break;
    case DetailKind::Link: words.push_back(concat("link ", key, '/', detail.text)); break;
    case DetailKind::Event:
      const auto time = static_cast<int64_t>(parseUnsigned(detail.text).value_or(0));
      words.push_back(concat("event ", key, time == kNoTime ? "" : concat('@', time - kEpochNs)));
    }
  }
  return joined(words, "; ");
}

inline std::string detailsOf(std::string_view bytes, size_t span = 0) {
  const Traces traces = tracesIn(bytes);
  return wordsFor(traces, traces.spans.details.of(idAt<SpanId>(span)));
}

inline std::string resourceOf(std::string_view bytes, size_t span = 0) {
  const Traces traces = tracesIn(bytes);
  return wordsFor(traces, traces.resources.details.of(traces.spans.resource[idAt<SpanId>(span)]));
}

inline std::string warningTextOf(std::string_view bytes) { return load(bytes).warnings.list().at(0).message; }

inline std::string traceJsonOf(std::string_view bytes) {
  return orFail(sessionOf(bytes)->runCommand("trace", "{}", {}));
}

// The file must be longer than the head, or the loader would wait for all of it.
inline void checkAnyChunkSize(std::string_view bytes, size_t spans) {
  REQUIRE(bytes.size() > 2 * 65536);
  const std::string whole = spansOf(bytes);
  CHECK(std::cmp_equal(std::ranges::count(whole, '\n'), spans));
  CHECK(whole.ends_with('\n'));
  for (const size_t chunkSize : {size_t{7}, size_t{70001}}) CHECK(spansOf(bytes, chunkSize) == whole);
}

// For one JSON document.
inline void checkEveryCut(std::string_view text) {
  size_t mostSpans = 0;
  for (size_t size = 1; size < text.size(); ++size) {
    const Result<Document> document = tryLoad(text.substr(0, size));
    if (!document) {
      CHECK(document.error().message.contains("cut short"));
      CHECK(mostSpans == 0);
      continue;
    }
    CHECK(showWarnings(document->warnings).contains("truncated 1"));
    CHECK_FALSE(showWarnings(document->warnings).contains("skipped"));
    mostSpans = document->content.traces->spans.key.size();
  }
  CHECK(mostSpans == tracesIn(text).spans.key.size());
}

} // namespace flamelet::dialects
