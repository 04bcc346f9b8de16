#include "query/span_samples.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "model/sample_spans.h"
#include "model/span_keys.h"
#include "trace/operation_names.h"

namespace flamelet {
namespace {

bool hasWallClock(const Profile& profile) {
  return profile.chronology == Chronology::Clock &&
         std::ranges::all_of(profile.recordings, [](const Recording& one) { return one.startNs.has_value(); });
}

bool isLocalRoot(const SpanForest& forest, SpanId span) {
  const SpanId parent = forest.parent[span];
  return parent == kNone<SpanId> || serviceOf(*forest.traces, parent) != serviceOf(*forest.traces, span);
}

// Tells apart the processes of one service. Redaction removes the attributes, and leaves the resources apart.
std::string processOf(const Traces& traces, ResourceId resource) {
  std::string process;
  traces.resources.details.each(
      resource, [&](const Detail& detail) { process += concat(traces.strings[detail.key], '=', detail.text, '\n'); });
  return process.empty() ? concat(indexOf(resource)) : process;
}

// The times at which a recording ran, in order and without overlaps.
std::vector<Interval> timesOfRecordings(const Profile& profile) {
  std::vector<Interval> all;
  for (const Recording& recording : profile.recordings) {
    const int64_t start = recording.startNs.value_or(-1);
    if (start < 0 || recording.durationNs.value_or(0) <= 0) return {};
    all.push_back({.from = start, .to = start + std::min(recording.durationNs.value_or(0), INT64_MAX - start)});
  }
  sortStably(all, {}, &Interval::from);
  std::vector<Interval> merged;
  for (const Interval time : all) {
    if (merged.empty() || time.from > merged.back().to) merged.push_back(time);
    merged.back().to = std::max(merged.back().to, time.to);
  }
  return merged;
}

} // namespace

bool canLinkToSpans(const Profile& profile) { return !profile.samples.span.empty() || hasWallClock(profile); }

SpanSamples::SpanSamples(const Profile* profile, const SpanForest* forest)
    : profile_(profile), forest_(forest), stamped_(forest->parent.size()), borrowed_(forest->parent.size()),
      hasSamples_(forest->parent.size()), hasTimes_(hasWallClock(*profile)) {
  if (!profile->samples.span.empty()) {
    linkByIds();
    lendRootSamples();
  } else if (hasTimes_) {
    linkByTime();
  }
  for (std::vector<SampleId>& list : lists_) {
    if (hasTimes_) sortStably(list, {}, [&](SampleId sample) { return timeOf(sample).value_or(0); });
  }
  recorded_ = timesOfRecordings(*profile);
  int64_t votesForTimes = 0;
  for (const SpanId span : stamped_.ids()) {
    const auto [from, to] = windowOf(span);
    if (stamped_[span] == 0 && from == to) continue;
    isLinked_ = true;
    for (SpanId at = span; at != kNone<SpanId> && std::exchange(hasSamples_[at], 1) == 0;) at = forest->parent[at];
    const auto& spans = forest->traces->spans;
    sampled_ = {.from = std::min(sampled_.from, spans.startNs[span]), .to = std::max(sampled_.to, spans.endNs[span])};
    votesForTimes += recordedShareOf(span) > 0 ? 1 : -1;
  }
  // The recordings' times are of another clock.
  if (votesForTimes <= 0) recorded_.clear();
  // A recording that starts with its first sample states no times, and may have run for longer while nothing did.
  areTimesStated_ = !hasTimes_ || !std::ranges::contains(profile->samples.time, 0, &Interval::from);
}

double SpanSamples::profiledShareOf(SpanId span) const { return areTimesStated_ ? recordedShareOf(span) : 1; }

double SpanSamples::recordedShareOf(SpanId span) const {
  const int64_t start = forest_->traces->spans.startNs[span];
  const int64_t end = forest_->traces->spans.endNs[span];
  if (recorded_.empty()) return 1;
  auto time = std::ranges::lower_bound(recorded_, start, {}, &Interval::to);
  if (end <= start) return time != recorded_.end() && time->from <= start ? 1 : 0;
  double covered = 0;
  for (; time != recorded_.end() && time->from < end; ++time)
    covered += static_cast<double>(std::min(end, time->to) - std::max(start, time->from));
  return covered / (static_cast<double>(end) - static_cast<double>(start));
}

std::optional<int64_t> SpanSamples::timeOf(SampleId sample) const {
  if (!hasTimes_) return std::nullopt;
  const auto start =
      static_cast<uint64_t>(profile_->recordings[profile_->samples.recording[sample]].startNs.value_or(0));
  return static_cast<int64_t>(start + static_cast<uint64_t>(profile_->samples.time[sample].from));
}

void SpanSamples::linkByIds() {
  const Profile& profile = *profile_;
  const Traces& traces = *forest_->traces;
  Interner<uint32_t, SpanKey> keys;
  for (const SpanKey key : traces.spans.key) keys.intern(key);
  const Buckets<SpanId> spansOfKey(keys.size(), traces.spans.key.ids(),
                                   [&](SpanId span) { return keys.find(traces.spans.key[span]); });
  // Ids can repeat in other traces, and the two halves of a call may share one. The server's half does the work.
  const auto spanWith = [&](SpanKey key, std::string_view trace) {
    const bool hasTrace = trace.size() >= 16 && parseHex(trace.substr(trace.size() - 16));
    const uint32_t bucket = key == 0 ? kNone<uint32_t> : keys.find(key);
    SpanId found = kNone<SpanId>;
    for (const SpanId span : bucket == kNone<uint32_t> ? std::span<const SpanId>() : spansOfKey[bucket]) {
      if (hasTrace && traces.traces.key[traces.spans.trace[span]].low != parseTraceKey(trace).low) continue;
      if (found == kNone<SpanId> || traces.spans.isShared[span] != 0) found = span;
    }
    return found;
  };
  const Column<LabelSetId, StringId> traceIds = labelValuesOf(profile, {"trace_id"});
  const Column<LabelSetId, StringId> roots = labelValuesOf(profile, {kLocalRootLabel});
  Interner<uint32_t, uint64_t> seen;
  PlainVector<SpanId> known;
  for (const SampleId sample : profile.samples.span.ids()) {
    const LabelSetId labels = profile.samples.labels[sample];
    const SpanKey key = profile.samples.span[sample];
    const uint32_t place = seen.intern(pairOf(labels, keys.find(key)));
    if (place == known.size()) {
      const std::string_view trace = profile.strings[traceIds[labels]];
      // The span itself may have been dropped from the trace.
      const SpanId span = spanWith(key, trace);
      known.push_back(span == kNone<SpanId> ? spanWith(decimalSpanKey(profile.strings[roots[labels]]), trace) : span);
    }
    if (known[place] == kNone<SpanId>) continue;
    ListId& list = stamped_[known[place]];
    if (list == 0) list = static_cast<ListId>(lists_.size());
    lists_.resize(std::max<size_t>(lists_.size(), list + 1));
    lists_[list].push_back(sample);
  }
}

// Pyroscope stamps only a process's outermost span by default, and gives each span that it stamps an attribute.
void SpanSamples::lendRootSamples() {
  const SpanForest& forest = *forest_;
  const bool stampsEverySpan = std::ranges::any_of(stamped_.ids(), [&](SpanId span) {
    return !isLocalRoot(forest, span) &&
           (stamped_[span] != 0 || !attributeOf(*forest.traces, span, {"pyroscope.profile.id"}).empty());
  });
  if (stampsEverySpan || std::ranges::contains(profile_->labels, profile_->strings.find("span id"), &Label::key))
    return;
  std::vector<SpanId> pending;
  for (const SpanId root : stamped_.ids()) {
    if (stamped_[root] != 0) pending.push_back(root);
    while (!pending.empty()) {
      const SpanId span = pending.back();
      pending.pop_back();
      for (const SpanId child : forest.children[indexOf(span)]) {
        if (isLocalRoot(forest, child)) continue;
        borrowed_[child] = stamped_[root];
        pending.push_back(child);
      }
    }
  }
}

void SpanSamples::linkByTime() {
  const Profile& profile = *profile_;
  const Traces& traces = *forest_->traces;
  lists_.resize(2);
  for (const SampleId sample : profile.samples.stack.ids()) lists_[kAll].push_back(sample);
  std::ranges::fill(borrowed_, kAll);
  // Names come last and win, since a tracer and a profiler may number threads differently.
  for (const auto& [attribute, label] : {std::pair("thread.id", "thread.id"), std::pair("thread.name", "thread")}) {
    const Column<LabelSetId, StringId> threads = labelValuesOf(profile, {attribute, label});
    if (std::ranges::all_of(threads, [](StringId thread) { return thread == StringId::Empty; })) continue;
    Interner<uint32_t, StringId> known;
    const auto first = static_cast<ListId>(lists_.size());
    for (const SampleId sample : profile.samples.stack.ids()) {
      const ListId list = first + known.intern(threads[profile.samples.labels[sample]]);
      lists_.resize(first + known.size());
      lists_[list].push_back(sample);
    }
    for (const SpanId span : borrowed_.ids()) {
      const std::string_view thread = attributeOf(traces, span, {attribute});
      const uint32_t index = known.find(profile.strings.find(thread));
      if (!thread.empty()) borrowed_[span] = index == kNone<uint32_t> ? 0 : first + index;
    }
  }
  placeSpansWithoutThread();
}

// A span that names no thread is taken to run on its parent's. The services whose threads are in the profile are the
// ones that it is of.
void SpanSamples::placeSpansWithoutThread() {
  const SpanForest& forest = *forest_;
  const Traces& traces = *forest.traces;
  Interner<uint32_t, StringId> services;
  Interner<uint32_t, StringId> profiled;
  std::vector<SpanId> pending;
  for (const SpanId span : borrowed_.ids()) {
    services.intern(serviceOf(traces, span));
    if (borrowed_[span] > kAll) profiled.intern(serviceOf(traces, span));
    if (isLocalRoot(forest, span)) pending.push_back(span);
  }
  isServiceUnknown_ = services.size() > 1 && profiled.size() == 0;
  while (!pending.empty()) {
    const SpanId span = pending.back();
    pending.pop_back();
    if (profiled.size() > 0 && profiled.find(serviceOf(traces, span)) == kNone<uint32_t>) borrowed_[span] = 0;
    for (const SpanId child : forest.children[indexOf(span)]) {
      if (isLocalRoot(forest, child)) continue;
      if (borrowed_[child] == kAll) borrowed_[child] = borrowed_[span];
      pending.push_back(child);
    }
  }
}

std::pair<size_t, size_t> SpanSamples::windowOf(SpanId span) const {
  const std::vector<SampleId>& list = lists_[hasTimes_ ? borrowed_[span] : 0];
  const auto positionOf = [&](int64_t time) -> size_t {
    return std::ranges::lower_bound(list, time, {}, [&](SampleId sample) { return timeOf(sample).value_or(0); }) -
           list.begin();
  };
  return {positionOf(forest_->traces->spans.startNs[span]), positionOf(forest_->traces->spans.endNs[span])};
}

void SpanSamples::addSamples(SpanId top, SampleFlags& isChosen, Column<SpanId, uint8_t>& isVisited) const {
  for (std::vector<SpanId> pending = {top}; !pending.empty();) {
    const SpanId span = pending.back();
    pending.pop_back();
    if (hasSamples_[span] == 0 || std::exchange(isVisited[span], 1) != 0) continue;
    for (const SampleId sample : lists_[stamped_[span]]) isChosen[sample] = 1;
    const auto [from, to] = windowOf(span);
    for (size_t at = from; at < to; ++at) isChosen[lists_[borrowed_[span]][at]] = 1;
    for (const SpanId child : forest_->children[indexOf(span)]) pending.push_back(child);
  }
}

SpanFilter SpanSamples::of(SpanId span) const {
  SpanFilter filter{.isChosen = SampleFlags(profile_->samples.stack.size()), .caveat = caveatOf(span)};
  Column<SpanId, uint8_t> isVisited(stamped_.size());
  addSamples(span, filter.isChosen, isVisited);
  return filter;
}

SpanFilter SpanSamples::ofPeers(SpanId span) const {
  const Traces& traces = *forest_->traces;
  const auto& spans = traces.spans;
  const std::string process = processOf(traces, spans.resource[span]);
  Column<ResourceId, uint8_t> isSameProcess;
  for (const ResourceId resource : traces.resources.service.ids())
    isSameProcess.add(processOf(traces, resource) == process ? 1 : 0);

  // A span with no sample may still have run while the profiler did.
  const auto wasProfiled = [&](SpanId other) {
    return recorded_.empty() ? spans.endNs[other] >= sampled_.from && spans.startNs[other] <= sampled_.to
                             : recordedShareOf(other) >= kWholeSpan;
  };
  OperationNames operations(&traces);
  const StringId operation = operations.of(span);
  const SpanFilter own = of(span);
  SpanFilter filter{.isChosen = SampleFlags(own.isChosen.size()), .spans = 0, .caveat = own.caveat};
  Column<SpanId, uint8_t> isVisited(stamped_.size());
  for (const SpanId other : stamped_.ids()) {
    if (other == span || isSameProcess[spans.resource[other]] == 0 || !wasProfiled(other) ||
        operations.of(other) != operation)
      continue;
    ++filter.spans;
    addSamples(other, filter.isChosen, isVisited);
  }
  for (const SampleId sample : own.isChosen.ids()) filter.isChosen[sample] &= own.isChosen[sample] ^ 1U;
  return filter;
}

Column<SpanId, double> SpanSamples::ownSums(const Column<SampleId, double>& values) const {
  std::vector<PlainVector<double>> runningSums(lists_.size());
  for (size_t list = 0; list < lists_.size(); ++list) {
    double sum = 0;
    runningSums[list].push_back(0);
    for (const SampleId sample : lists_[list]) runningSums[list].push_back(sum += values[sample]);
  }
  Column<SpanId, double> sums(stamped_.size());
  for (const SpanId span : stamped_.ids()) {
    const auto [from, to] = windowOf(span);
    const double borrowed = runningSums[borrowed_[span]][to] - runningSums[borrowed_[span]][from];
    sums[span] += runningSums[stamped_[span]][lists_[stamped_[span]].size()] + borrowed;
    const SpanId parent = forest_->parent[span];
    if (parent != kNone<SpanId> && (borrowed_[parent] == borrowed_[span] || stamped_[parent] == borrowed_[span]))
      sums[parent] -= borrowed;
  }
  // Children that run at once each count the same samples.
  for (double& sum : sums) sum = std::max(sum, 0.0);
  return sums;
}

std::string SpanSamples::caveatOf(SpanId span) const {
  const double share = profiledShareOf(span);
  if (share == 0 && hasSamples_[span] == 0) return "The profiler was not running during this span.";
  std::string ofMatch = caveatOfMatch(span);
  if (share == 0 || share >= kWholeSpan) return ofMatch;
  return concat("The profiler ran during only ", std::lround(std::max(100 * share, 1.0)), "% of this span.",
                ofMatch.empty() ? "" : " ", ofMatch);
}

std::string SpanSamples::caveatOfMatch(SpanId span) const {
  const bool isByTime = profile_->samples.span.empty();
  if (borrowed_[span] == 0)
    return isByTime ? "The samples have no span ids, and the profile does not have this span's thread." : "";
  if (isByTime) {
    return concat("Approximate: the samples have no span ids, so these are all that were taken during the span",
                  borrowed_[span] == kAll ? ", on any thread."
                                          : " on its thread, or during a descendant on that one's.",
                  isServiceUnknown_ ? " The profile may be of another service." : "");
  }
  return concat(hasTimes_ ? "Approximate: the" : "The", " profiler stamped only the outermost span of this service",
                hasTimes_ ? ", so these are the samples of that one that were taken during this one."
                          : ", and its samples have no times, so they cannot be divided. See that span's.");
}

std::string SpanSamples::whyUnlinked() const {
  std::string_view cause =
      hasTimes_ ? "the samples have no span ids, and none was taken during a span."
                : "the samples have neither span ids nor times of day. Record with the profiler's tracing integration.";
  if (!profile_->samples.span.empty())
    cause = "none of the span ids on the samples is in the traces. They are probably of different times or processes.";
  return concat("The profile and the spans share no ids, so no span has samples: ", cause);
}

Result<SpanId> findSpan(const SpanForest& forest, std::string_view id, TraceId trace) {
  const Traces& traces = *forest.traces;
  const std::string_view bare = id.substr(0, id.find('#'));
  const StringId spelling = traces.strings.find(bare);
  const SpanKey key = parseSpanKey(bare).key;
  SpanId found = kNone<SpanId>;
  std::pair<bool, bool> best;
  for (const SpanId span : traces.spans.key.ids()) {
    if (traces.spans.key[span] != key && (spelling == kNone<StringId> || traces.spans.spelling[span] != spelling))
      continue;
    const std::pair rank(printedId(forest, span) == id, traces.spans.trace[span] == trace);
    if (found != kNone<SpanId> && rank <= best) continue;
    found = span;
    best = rank;
  }
  if (found != kNone<SpanId>) return found;
  return badRequest(concat("There is no span ", excerpt(id), "; `flamelet trace` lists their ids."));
}

Result<SpanFilter> samplesWithSpanId(const Profile& profile, std::string_view id) {
  const SpanKey hex = parseSpanKey(id).key;
  const SpanKey decimal = decimalSpanKey(id);
  SpanFilter filter{.caveat =
                        "No spans are open, so these are the samples of this very span, without its descendants'."};
  for (const SpanKey key : profile.samples.span)
    filter.isChosen.add(key != 0 && (key == hex || key == decimal) ? 1 : 0);
  if (std::ranges::contains(filter.isChosen, 1)) return filter;
  return badRequest(concat("No sample has the span id ", excerpt(id), ", and no file of spans is open."));
}

} // namespace flamelet
