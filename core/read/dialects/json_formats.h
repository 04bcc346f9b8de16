#pragma once

#include "read/reader.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace flamelet {

inline constexpr std::string_view kJavaScriptConsoleAdvice =
    "These are spans as OpenTelemetry's JavaScript console exporter prints them, which is not read. Export them as "
    "OTLP instead: use OTLPTraceExporter, with a collector's file exporter behind it.";

inline constexpr std::string_view kZipkinV1Advice =
    "This is Zipkin v1 JSON, and only v2 is read. Post it to a Zipkin server's /api/v1/spans, and download the trace "
    "from /api/v2/trace/ID.";

// Stands for the first byte of any value but an object or an array.
inline constexpr char kScalarOpening = '"';

// What the keys of one object tell of its format.
class ObjectKeys {
public:
  void add(std::string_view key, char opening);

  uint64_t telltales() const { return telltales_; }
  size_t count() const { return count_; }
  const std::string& first() const { return first_; }

private:
  uint64_t telltales_ = 0;
  size_t count_ = 0;
  std::string first_;
};

struct JsonShape;

struct JsonFormat {
  std::string_view name;  // as `info` gives it
  std::string_view title; // for messages
  uint64_t allOf = 0;     // tell-tale keys
  uint64_t anyOf = 0;
  bool isWholeDocument = false; // the keys are a document's, not a span's, so there is no waiting for the rest
  std::string_view listKey;     // if set, the object must stand under this key
  std::unique_ptr<Reader> (*makeReader)(const ReadContext& context, const JsonShape& shape) = nullptr;
  std::string_view advice; // for one that is not read
};

// A file's format, and the wrapper key that its first tell-tale object stands under, which is empty for none.
struct JsonShape {
  const JsonFormat* format = nullptr;
  std::string_view listKey;
};

// Null if the keys tell of none.
const JsonFormat* jsonFormatOf(const ObjectKeys& keys, std::string_view listKey = "");

const JsonFormat& otlpJsonFormat();

// A lasting copy of the key, if servers and tools wrap spans in it. Tell-tales are only looked for under such keys,
// since a map of attributes may have any.
std::optional<std::string_view> wrapperKeyOf(std::string_view key);

} // namespace flamelet
