#pragma once

#include "base/ids.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/detail_log.h"
#include "model/profile.h"

#include <array>

namespace flamelet {

enum class SpanId : uint32_t {};
enum class ResourceId : uint32_t {};

// The id that a file gives a trace, whatever its spelling.
struct TraceKey {
  uint64_t high = 0;
  uint64_t low = 0;

  bool operator==(const TraceKey&) const = default;
  uint64_t hash() const { return hashWords(high, low); }
};

enum class SpanKind : uint8_t { Unspecified, Internal, Server, Client, Producer, Consumer };

inline constexpr std::array<std::string_view, 6> kSpanKindNames = {"",       "internal", "server",
                                                                   "client", "producer", "consumer"};

inline constexpr int64_t kNoTime = 0;
inline constexpr std::string_view kNoService = "(no service)";

// Spans in the order of the file, not yet linked to their parents. Every string is valid UTF-8.
struct Traces {
  StringPool strings;

  struct {
    Column<TraceId, TraceKey> key;
    Column<TraceId, StringId> spelling;
  } traces;

  struct {
    Column<SpanId, TraceId> trace;
    Column<SpanId, SpanKey> key;
    Column<SpanId, StringId> spelling; // kNone where the file has the key as 16 lower-case hex digits
    Column<SpanId, SpanKey> parentKey;
    Column<SpanId, StringId> name;
    Column<SpanId, ResourceId> resource;
    Column<SpanId, StringId> scope;
    Column<SpanId, int64_t> startNs; // since 1970, or kNoTime
    Column<SpanId, int64_t> endNs;   // never before the start
    Column<SpanId, SpanKind> kind;
    Column<SpanId, uint8_t> isError;
    Column<SpanId, uint8_t> isShared; // the server's half of a call, under the id of the client's
    DetailLog<SpanId> details;
  } spans;

  struct {
    Column<ResourceId, StringId> service;
    DetailLog<ResourceId> details;
  } resources;

  struct File {
    std::string name;
    SpanId firstSpan{};
  };
  std::vector<File> files; // at least one
  size_t baseFiles = 0;    // how many of them, from the first, were opened as the base of a comparison
};

inline std::string spellingOf(const Traces& traces, SpanId span) {
  const StringId spelling = traces.spans.spelling[span];
  return spelling == kNone<StringId> ? toHex(traces.spans.key[span], 16) : std::string(traces.strings[spelling]);
}

inline std::string_view spellingOf(const Traces& traces, TraceId trace) {
  return traces.strings[traces.traces.spelling[trace]];
}

inline StringId serviceOf(const Traces& traces, SpanId span) {
  return traces.resources.service[traces.spans.resource[span]];
}

inline size_t fileOf(const Traces& traces, SpanId span) {
  return std::ranges::upper_bound(traces.files, span, {}, &Traces::File::firstSpan) - traces.files.begin() - 1;
}

// The value of the first of these keys that the span has, or nothing.
inline std::string_view attributeOf(const Traces& traces, SpanId span, std::initializer_list<std::string_view> keys) {
  std::string_view value;
  const auto* best = keys.end();
  traces.spans.details.each(span, [&](const Detail& detail) {
    if (detail.kind != DetailKind::Attribute || detail.text.empty()) return;
    const auto* const found = std::find(keys.begin(), best, traces.strings[detail.key]);
    if (std::exchange(best, found) != found) value = detail.text;
  });
  return value;
}

inline bool hasBlankName(const Traces& traces, SpanId span) {
  return trimStart(traces.strings[traces.spans.name[span]]).empty();
}

// The name to show. Some tracers name a query by its first line, which is often blank.
inline std::string titleOf(const Traces& traces, SpanId span) {
  constexpr size_t kLongestTitle = 80;
  if (!hasBlankName(traces, span)) return std::string(traces.strings[traces.spans.name[span]]);
  const std::string_view standIn =
      attributeOf(traces, span, {"db.query.text", "db.statement", "sql.query", "http.route", "url.path", "http.path"});
  return trim(standIn).empty() ? "(no name)" : shortened(onOneLine(standIn), kLongestTitle);
}

inline std::string frameNameOf(const Traces& traces, SpanId span) {
  return concat(traces.strings[serviceOf(traces, span)], ": ", titleOf(traces, span));
}

} // namespace flamelet
