#include "model/span_ids.h"

#include "base/hash_index.h"

namespace flamelet {
namespace {

void joinShortTraceIds(Traces& traces, TraceId firstOfNewSide) {
  auto& [keys, spellings] = traces.traces;
  const auto isShort = [&](TraceId trace) {
    // A counter that is padded to 128 bits is not half of another id.
    return keys[trace].high == 0 && (keys[trace].low > UINT32_MAX || spellingOf(traces, trace).size() <= 16);
  };
  if (std::ranges::none_of(keys.ids(), isShort)) return;
  const auto halfOf = [&](TraceId trace) {
    return TraceKey{.high = trace < firstOfNewSide ? 0U : 1U, .low = keys[trace].low};
  };
  Interner<uint32_t, TraceKey> halves;
  Column<uint32_t, TraceId> owners; // kNone where several long ids have that half
  for (const TraceId trace : keys.ids()) {
    if (keys[trace].high == 0) continue;
    const uint32_t half = halves.intern(halfOf(trace));
    if (half == owners.size()) owners.add(trace);
    if (owners[half] != trace) owners[half] = kNone<TraceId>;
  }
  Column<TraceId, TraceId> joinedTo;
  for (const TraceId trace : keys.ids()) {
    const uint32_t half = isShort(trace) ? halves.find(halfOf(trace)) : kNone<uint32_t>;
    joinedTo.add(half == kNone<uint32_t> || owners[half] == kNone<TraceId> ? trace : owners[half]);
  }
  Column<TraceId, TraceId> renumbered(keys.size());
  size_t kept = 0;
  for (const TraceId trace : joinedTo.ids()) {
    if (joinedTo[trace] != trace) continue;
    renumbered[trace] = idAt<TraceId>(kept++);
    keys[renumbered[trace]] = keys[trace];
    spellings[renumbered[trace]] = spellings[trace];
  }
  keys.resize(kept);
  spellings.resize(kept);
  for (TraceId& trace : traces.spans.trace) trace = renumbered[joinedTo[trace]];
}

void markServerHalves(Traces& traces) {
  auto& spans = traces.spans;
  if (!std::ranges::contains(spans.kind, SpanKind::Server)) return;
  HashIndex<SpanId> clients;
  const auto hashOf = [&](SpanId span) { return hashWords(spans.trace[span], spans.key[span]); };
  const auto hasIdOf = [&](SpanId span) {
    return [&spans, span](SpanId other) {
      return spans.key[other] == spans.key[span] && spans.trace[other] == spans.trace[span];
    };
  };
  for (const SpanId span : spans.key.ids()) {
    if (spans.kind[span] == SpanKind::Client) clients.findOrAdd(hashOf(span), hasIdOf(span), [span] { return span; });
  }
  for (const SpanId span : spans.key.ids()) {
    if (spans.kind[span] == SpanKind::Server && spans.key[span] != 0 &&
        clients.find(hashOf(span), hasIdOf(span)) != kNone<SpanId>)
      spans.isShared[span] = 1;
  }
}

} // namespace

void reconcileIds(Traces& traces, TraceId firstOfNewSide) {
  joinShortTraceIds(traces, firstOfNewSide);
  markServerHalves(traces);
}

} // namespace flamelet
