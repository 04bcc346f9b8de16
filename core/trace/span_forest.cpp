#include "trace/span_forest.h"

#include "base/hash_index.h"
#include "base/sort.h"

#include <algorithm>

namespace flamelet {
namespace {

// Looks up one trace's spans by id. In Zipkin, a call's client span and its server spans may share an id.
class Holders {
public:
  Holders(const Traces* traces, std::span<const SpanId> spans)
      : traces_(traces),
        hasShared_(std::ranges::any_of(spans, [&](SpanId span) { return traces->spans.isShared[span] != 0; })) {
    own_.reserve(spans.size());
  }

  // Returns false if the id is a duplicate, and not one that a client and a server share.
  bool add(SpanId span) {
    const SpanKey key = traces_->spans.key[span];
    const auto itself = [span] { return span; };
    if (hasShared_ && traces_->spans.kind[span] == SpanKind::Client)
      clients_.findOrAdd(hashWords(key), hasKey(key), itself);
    if (traces_->spans.isShared[span] == 0) return own_.findOrAdd(hashWords(key), hasKey(key), itself) == span;
    shared_.findOrAdd(hashWords(key), hasKey(key), itself);
    const StringId service = serviceOf(*traces_, span);
    sharedByService_.findOrAdd(hashWords(key, service), isIn(key, service), itself);
    const ResourceId resource = traces_->spans.resource[span];
    return sharedByResource_.findOrAdd(hashWords(key, resource), isAt(key, resource), itself) == span;
  }

  SpanId first(SpanKey key) const { return std::min(firstUnshared(key), serverHalf(key)); }

  // The client span with this id. Prefers one whose kind is client, since stray records may have the id too.
  SpanId clientHalf(SpanKey key) const {
    const SpanId client = hasShared_ ? clients_.find(hashWords(key), hasKey(key)) : kNone<SpanId>;
    return client == kNone<SpanId> ? firstUnshared(key) : client;
  }

  // For a shared id, picks the server span if the child ran on that server or in its service, and else the client span.
  SpanId parentFor(SpanId child) const {
    const SpanKey key = traces_->spans.parentKey[child];
    const SpanId client = clientHalf(key);
    if (!hasShared_) return client;
    const ResourceId resource = traces_->spans.resource[child];
    const SpanId beside = sharedByResource_.find(hashWords(key, resource), isAt(key, resource));
    if (beside != kNone<SpanId>) return beside;
    const StringId service = serviceOf(*traces_, child);
    const SpanId inService = sharedByService_.find(hashWords(key, service), isIn(key, service));
    if (client == kNone<SpanId>) return inService == kNone<SpanId> ? serverHalf(key) : inService;
    return inService == kNone<SpanId> || serviceOf(*traces_, client) == service ? client : inService;
  }

private:
  struct HasKey {
    const Traces* traces;
    SpanKey key;
    ResourceId resource = kNone<ResourceId>; // kNone matches any
    StringId service = kNone<StringId>;

    bool operator()(SpanId span) const {
      return traces->spans.key[span] == key &&
             (resource == kNone<ResourceId> || traces->spans.resource[span] == resource) &&
             (service == kNone<StringId> || serviceOf(*traces, span) == service);
    }
  };
  HasKey isAt(SpanKey key, ResourceId resource) const { return {.traces = traces_, .key = key, .resource = resource}; }
  HasKey isIn(SpanKey key, StringId service) const { return {.traces = traces_, .key = key, .service = service}; }
  HasKey hasKey(SpanKey key) const { return isAt(key, kNone<ResourceId>); }
  SpanId firstUnshared(SpanKey key) const { return own_.find(hashWords(key), hasKey(key)); }
  SpanId serverHalf(SpanKey key) const { return shared_.find(hashWords(key), hasKey(key)); }

  const Traces* traces_;
  bool hasShared_;
  HashIndex<SpanId> own_;
  HashIndex<SpanId> clients_;
  HashIndex<SpanId> shared_;
  HashIndex<SpanId> sharedByResource_;
  HashIndex<SpanId> sharedByService_;
};

class Linker {
public:
  Linker(const Traces* traces, SpanForest* forest, Warnings* warnings)
      : traces_(traces), forest_(forest), warnings_(warnings) {}

  void linkTrace(std::span<const SpanId> spans) {
    const auto& table = traces_->spans;
    Holders holders(traces_, spans);
    for (const SpanId span : spans) {
      if (!holders.add(span)) warn("duplicate-spans", "Spans that repeat another's id were kept", span);
      const SpanId first = holders.first(table.key[span]);
      if (first != span) forest_->repeat[span] = ++repeatsSeen_[first];
    }
    for (const SpanId span : spans) {
      SpanId& parent = forest_->parent[span];
      if (table.isShared[span] != 0) parent = holders.clientHalf(table.key[span]);
      if (parent != kNone<SpanId> || table.parentKey[span] == 0) continue;
      parent = holders.parentFor(span);
      if (parent == kNone<SpanId>) warn("orphan-spans", "Spans whose parent is missing are shown as roots", span);
    }
  }

  void breakCycles() {
    auto& parents = forest_->parent;
    Column<SpanId, SpanId> reachedFrom(parents.size(), kNone<SpanId>);
    for (const SpanId start : parents.ids()) {
      SpanId at = start;
      for (; at != kNone<SpanId> && reachedFrom[at] == kNone<SpanId>; at = parents[at]) reachedFrom[at] = start;
      if (at == kNone<SpanId> || reachedFrom[at] != start) continue;
      SpanId earliest = at;
      for (SpanId member = parents[at]; member != at; member = parents[member]) earliest = std::min(earliest, member);
      parents[earliest] = kNone<SpanId>;
      warn("span-cycles", "Spans that are their own ancestors are shown as roots", earliest);
    }
  }

  void warnOfUntimed() {
    for (const SpanId span : traces_->spans.startNs.ids()) {
      if (traces_->spans.startNs[span] == kNoTime)
        warn("untimed-spans", "Spans with no start time are drawn hollow and take no time", span);
    }
  }

private:
  void warn(std::string_view code, std::string_view what, SpanId span) {
    warnings_->add(code, [&] {
      return concat(what, ", first ", excerpt(traces_->strings[traces_->spans.name[span]]), " with the id ",
                    excerpt(spellingOf(*traces_, span)), ".");
    });
  }

  const Traces* traces_;
  SpanForest* forest_;
  Warnings* warnings_;
  Column<SpanId, uint32_t> repeatsSeen_{traces_->spans.key.size()};
};

} // namespace

SpanForest linkSpans(const Traces& traces, Warnings& warnings) {
  const auto& owners = traces.spans.trace;
  SpanForest forest{
      .traces = &traces,
      .parent = Column<SpanId, SpanId>(owners.size(), kNone<SpanId>),
      .repeat = Column<SpanId, uint32_t>(owners.size()),
      .spansByTrace = {traces.traces.key.size(), owners.ids(), [&](SpanId span) { return indexOf(owners[span]); }}};
  Linker linker(&traces, &forest, &warnings);
  for (const TraceId trace : traces.traces.key.ids()) linker.linkTrace(forest.spansByTrace[indexOf(trace)]);
  linker.breakCycles();
  linker.warnOfUntimed();
  const auto hasParent = [&](SpanId span) { return forest.parent[span] != kNone<SpanId>; };
  forest.children = {owners.size() + 1, owners.ids(),
                     [&](SpanId span) { return hasParent(span) ? indexOf(forest.parent[span]) : owners.size(); }};
  for (size_t parent = 0; parent < owners.size(); ++parent) sortByStart(traces, forest.children[parent]);
  return forest;
}

void sortByStart(const Traces& traces, std::span<SpanId> spans) {
  const auto start = [&](SpanId span) { return std::pair(traces.spans.startNs[span], span); };
  sortStably(spans, {}, start);
}

std::string printedId(const SpanForest& forest, SpanId span) {
  const std::string spelling = spellingOf(*forest.traces, span);
  return forest.repeat[span] == 0 ? spelling : concat(spelling, '#', forest.repeat[span] + 1);
}

bool isSkewed(const SpanForest& forest, SpanId span) {
  const Traces& traces = *forest.traces;
  const SpanId parent = forest.parent[span];
  const auto& starts = traces.spans.startNs;
  return parent != kNone<SpanId> && starts[span] != kNoTime && starts[span] < starts[parent] &&
         serviceOf(traces, span) != serviceOf(traces, parent);
}

std::optional<int64_t> durationOf(const Traces& traces, SpanId span) {
  const int64_t start = traces.spans.startNs[span];
  return start == kNoTime ? std::nullopt : std::optional(traces.spans.endNs[span] - start);
}

} // namespace flamelet
