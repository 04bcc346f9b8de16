#include "model/traces_builder.h"

#include "base/text.h"
#include "model/span_keys.h"

namespace flamelet {

// Resource 0 is for spans that have no resource.
TracesBuilder::TracesBuilder(Warnings* warnings) : warnings_(warnings) { addResource(""); }

void TracesBuilder::addSpanDetail(DetailKind kind, std::string_view key, std::string_view text) {
  traces_.spans.details.add({.kind = kind, .key = string(key), .text = text});
}

void TracesBuilder::addSpan(const SpanFields& span) {
  ParsedSpanKey id = parseSpanKey(span.spanId);
  if (span.keys && span.keys->span != id.key) id = {.key = span.keys->span};
  auto& spans = traces_.spans;
  spans.trace.add(span.keys ? traceKeyed(span.keys->trace, span.traceId) : traceSpelled(span.traceId));
  spans.key.add(id.key);
  spans.spelling.add(id.isPlainHex ? kNone<StringId> : string(span.spanId));
  spans.parentKey.add(span.keys ? span.keys->parent : parseSpanKey(span.parentId).key);
  spans.name.add(string(span.name));
  spans.resource.add({});
  spans.scope.add({});
  spans.startNs.add(span.startNs);
  spans.endNs.add(trustedEnd(span));
  spans.kind.add(span.kind);
  spans.isError.add(span.isError ? 1 : 0);
  spans.isShared.add(span.isShared ? 1 : 0);
  spans.details.closeOwner();
}

int64_t TracesBuilder::trustedEnd(const SpanFields& span) {
  if (span.startNs == kNoTime) return kNoTime;
  if (span.endNs >= span.startNs) return span.endNs;
  warnings_->add("bad-end-time", [&] {
    return concat("Spans with no end, or an end before their start, were given no length, first ", excerpt(span.name),
                  ".");
  });
  return span.startNs;
}

TraceId TracesBuilder::traceSpelled(std::string_view spelling) {
  const auto& spellings = traces_.traces.spelling;
  if (lastTrace_ != kNone<TraceId> && simd::equal(traces_.strings[spellings[lastTrace_]], spelling)) return lastTrace_;
  lastTrace_ = traceKeyed(parseTraceKey(spelling), spelling);
  return lastTrace_;
}

TraceId TracesBuilder::traceKeyed(const TraceKey& key, std::string_view spelling) {
  const TraceId trace = traceKeys_.intern(key);
  if (indexOf(trace) == traces_.traces.spelling.size()) traces_.traces.spelling.add(string(spelling));
  return trace;
}

void TracesBuilder::addResourceAttribute(std::string_view key, std::string_view text) {
  traces_.resources.details.add({.key = string(key), .text = text});
}

ResourceId TracesBuilder::addResource(std::string_view service) {
  traces_.resources.details.closeOwner();
  return traces_.resources.service.add(string(service.empty() ? kNoService : service));
}

void TracesBuilder::setResourceSince(size_t firstSpan, ResourceId resource) {
  for (const SpanId span : idRange<SpanId>(firstSpan, spanCount())) traces_.spans.resource[span] = resource;
}

void TracesBuilder::setScopeSince(size_t firstSpan, StringId scope) {
  for (const SpanId span : idRange<SpanId>(firstSpan, spanCount())) traces_.spans.scope[span] = scope;
}

void TracesBuilder::dropSince(size_t firstSpan) {
  auto& spans = traces_.spans;
  const auto shorten = [&](auto&... columns) { (columns.resize(firstSpan), ...); };
  shorten(spans.trace, spans.key, spans.spelling, spans.parentKey, spans.name, spans.resource, spans.scope,
          spans.startNs, spans.endNs, spans.kind, spans.isError, spans.isShared);
  spans.details.keepFirst(firstSpan);
}

Traces TracesBuilder::finish() && {
  traces_.traces.key = traceKeys_.values();
  return std::move(traces_);
}

} // namespace flamelet
