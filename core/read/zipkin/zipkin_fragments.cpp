#include "read/zipkin/zipkin_fragments.h"

#include "base/text.h"
#include "read/common/span_times.h"

namespace flamelet::zipkin {
namespace {

// Merges two partial endpoints. Returns nullopt if they contradict each other.
std::optional<Endpoint> united(Endpoint one, const Endpoint& other) {
  for (size_t part = 0; part < one.parts.size(); ++part) {
    if (other.parts[part] == StringId::Empty) continue;
    if (one.parts[part] != StringId::Empty && one.parts[part] != other.parts[part]) return std::nullopt;
    one.parts[part] = other.parts[part];
  }
  return one;
}

// The key that the fragments of one span share. A resource of kNone matches any endpoint.
struct Identity {
  TraceId trace{};
  ResourceId resource{};
  SpanKey key = 0;
  bool isShared = false;

  bool operator==(const Identity&) const = default;
  uint64_t hash() const { return hashWords(trace, resource, key, isShared); }
};

enum class IdentityId : uint32_t {};
enum class DetailId : uint32_t {};

class FragmentJoiner {
public:
  FragmentJoiner(Records* records, Traces* traces) : records_(records), traces_(traces) {}

  // Returns the first record that was merged into an earlier one, and the number of such records.
  std::pair<SpanId, size_t> join() {
    std::pair<SpanId, size_t> joined{};
    identities_.reserve(earlier_.size());
    for (const SpanId record : traces_->spans.key.ids()) {
      const SpanId whole = wholeFor(record);
      isFragment_.add(whole == record ? 0 : 1);
      if (whole == record) continue;
      absorb(whole, record);
      if (joined.second++ == 0) joined.first = record;
    }
    return joined;
  }

  void removeFragments() {
    auto& spans = traces_->spans;
    DetailLog<SpanId> details;
    for (const SpanId span : spans.key.ids()) {
      if (isFragment_[span] == 0) copyDetails(span, details);
    }
    spans.details = std::move(details);
    const auto compact = [&](auto&... columns) {
      size_t kept = 0;
      for (const SpanId span : isFragment_.ids()) {
        if (isFragment_[span] != 0) continue;
        ((columns[idAt<SpanId>(kept)] = columns[span]), ...);
        ++kept;
      }
      (columns.resize(kept), ...);
    };
    compact(spans.trace, spans.key, spans.spelling, spans.parentKey, spans.name, spans.resource, spans.scope,
            spans.startNs, spans.endNs, spans.kind, spans.isError, spans.isShared, records_->durationNs);
  }

private:
  // Any number of server spans may share an id. Checking only the last few keeps the time linear.
  static constexpr int kMostTries = 32;

  Identity identityOf(SpanId span, ResourceId resource) const {
    const auto& spans = traces_->spans;
    return {.trace = spans.trace[span],
            .resource = resource,
            .key = spans.key[span],
            .isShared = spans.isShared[span] != 0};
  }

  SpanId& latestWith(const Identity& identity) {
    const IdentityId id = identities_.intern(identity);
    if (indexOf(id) == latest_.size()) latest_.add(kNone<SpanId>);
    return latest_[id];
  }

  // Returns the earlier record that this one is a fragment of, or else the record itself.
  SpanId wholeFor(SpanId record) {
    const auto& resources = traces_->spans.resource;
    const Identity anywhere = identityOf(record, kNone<ResourceId>);
    SpanId& slot = latestWith(anywhere);
    if (slot == kNone<SpanId>) return slot = record;
    const SpanId latest = slot;
    // To save memory, only ids that repeat are also indexed by endpoint.
    latestWith(identityOf(latest, resources[latest])) = latest;
    if (const SpanId same = latestWith(identityOf(record, resources[record])); same != kNone<SpanId>) return same;
    SpanId other = latest;
    for (int tries = 0; other != kNone<SpanId> && tries < kMostTries; other = earlier_[other], ++tries) {
      if (united(records_->endpoints[resources[other]], records_->endpoints[resources[record]])) return other;
    }
    earlier_[record] = latest;
    latestWith(anywhere) = record;
    return record;
  }

  void absorb(SpanId whole, SpanId fragment) {
    auto& spans = traces_->spans;
    const auto fill = [&]<class Value>(Column<SpanId, Value>& column) {
      if (column[whole] == Value{}) column[whole] = column[fragment];
    };
    fill(spans.parentKey);
    fill(spans.name);
    fill(spans.kind);
    fill(spans.startNs);
    fill(spans.isError);
    auto& durations = records_->durationNs;
    if (durations[whole].value_or(0) == 0 && durations[fragment]) durations[whole] = durations[fragment];
    auto& endpoints = records_->endpoints;
    if (const auto endpoint = united(endpoints[spans.resource[whole]], endpoints[spans.resource[fragment]]))
      spans.resource[whole] = endpoints.intern(*endpoint);
    const SpanId last = lastFragment_[whole] == kNone<SpanId> ? whole : lastFragment_[whole];
    nextFragment_[last] = fragment;
    lastFragment_[whole] = fragment;
  }

  // A fragment adds the tags that the span lacks, and the annotations.
  void copyDetails(SpanId whole, DetailLog<SpanId>& copy) const {
    Interner<DetailId, uint64_t> seen;
    for (SpanId record = whole; record != kNone<SpanId>; record = nextFragment_[record]) {
      const std::vector<Detail> details = traces_->spans.details.of(record);
      size_t start = 0; // of the attributes that belong to the next event
      for (size_t at = 0; at < details.size(); ++at) {
        const Detail& detail = details[at];
        if (detail.kind == DetailKind::EventAttribute) continue;
        const size_t known = seen.size();
        seen.intern(hashWords(detail.kind, detail.key, detail.kind == DetailKind::Event ? hashText(detail.text) : 0));
        const bool isKept = record == whole || seen.size() > known;
        for (; start <= at; ++start) {
          if (isKept) copy.add(details[start]);
        }
      }
    }
    copy.closeOwner();
  }

  Records* records_;
  Traces* traces_;
  Interner<IdentityId, Identity> identities_;
  Column<IdentityId, SpanId> latest_;
  Column<SpanId, uint8_t> isFragment_;
  Column<SpanId, SpanId> earlier_{traces_->spans.key.size(), kNone<SpanId>}; // the previous span with the same identity
  Column<SpanId, SpanId> nextFragment_ = earlier_;
  Column<SpanId, SpanId> lastFragment_ = earlier_;
};

} // namespace

void joinFragments(Records& records, TracesBuilder& builder, Warnings& warnings) {
  Traces& traces = builder.draft();
  FragmentJoiner joiner(&records, &traces);
  const auto [first, count] = joiner.join();
  if (count > 0) {
    warnings.add("merged-fragments",
                 concat("Records that repeat a span's id at the same endpoint were merged into it, first ",
                        excerpt(spellingOf(traces, first)), "."),
                 count);
    joiner.removeFragments();
  }
  auto& spans = traces.spans;
  for (const SpanId span : spans.key.ids()) {
    spans.endNs[span] = builder.trustedEnd({.name = traces.strings[spans.name[span]],
                                            .startNs = spans.startNs[span],
                                            .endNs = endAfter(spans.startNs[span], records.durationNs[span])});
  }
}

} // namespace flamelet::zipkin
