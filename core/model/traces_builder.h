#pragma once

#include "base/hash_index.h"
#include "base/warnings.h"
#include "model/traces.h"

#include <optional>
#include <string_view>

namespace flamelet {

struct SpanKeys {
  TraceKey trace;
  SpanKey span = 0;
  SpanKey parent = 0;
};

// One span's fields, with its ids as the file spells them. All text is valid UTF-8.
struct SpanFields {
  std::string_view traceId;
  std::string_view spanId;
  std::string_view parentId;
  std::string_view name;
  int64_t startNs = kNoTime;
  int64_t endNs = kNoTime;
  SpanKind kind = SpanKind::Unspecified;
  bool isError = false;
  bool isShared = false;
  std::optional<SpanKeys> keys; // set if they cannot be parsed from the spellings, as with decimal ids
};

// Assembles Traces. A span's resource and scope may come after it in a file, so they are given to spans later.
class TracesBuilder {
public:
  explicit TracesBuilder(Warnings* warnings);

  // Add details before the span or resource that they belong to.
  void addSpanDetail(DetailKind kind, std::string_view key, std::string_view text);
  void addSpan(const SpanFields& span);
  void addResourceAttribute(std::string_view key, std::string_view text);
  ResourceId addResource(std::string_view service);

  size_t spanCount() const { return traces_.spans.key.size(); }
  void setResourceSince(size_t firstSpan, ResourceId resource);
  void setScopeSince(size_t firstSpan, StringId scope);
  void dropSince(size_t firstSpan);

  StringId string(std::string_view text) { return traces_.strings.intern(text); }

  // Returns the span's end. If that is missing or before the start, warns and returns the start.
  int64_t trustedEnd(const SpanFields& span);

  // Lets a reader correct spans once it has seen the whole file. The traces' keys are not filled until `finish`.
  Traces& draft() { return traces_; }

  Traces finish() &&;

private:
  TraceId traceSpelled(std::string_view spelling);
  TraceId traceKeyed(const TraceKey& key, std::string_view spelling);

  Warnings* warnings_;
  Traces traces_;
  Interner<TraceId, TraceKey> traceKeys_;
  TraceId lastTrace_ = kNone<TraceId>;
};

} // namespace flamelet
