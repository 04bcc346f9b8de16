#include "present/trace/trace_set.h"

#include "base/sort.h"
#include "model/span_keys.h"
#include "query/selector.h"

#include <algorithm>
#include <numeric>

namespace flamelet {

TraceSet::TraceSet(const Traces* traces, Warnings& warnings) : forest_(linkSpans(*traces, warnings)) {
  for (const TraceId trace : traces->traces.key.ids()) {
    if (!forest_.spansByTrace[indexOf(trace)].empty())
      recorded_.push_back(summaryOf(forest_, trace, Clocks::AsRecorded));
  }
  forest_.colors = serviceColorsOf(traces->strings, forest_.parent.size(), [&](size_t index) {
    const auto span = idAt<SpanId>(index);
    const SpanId parent = forest_.parent[span];
    return std::pair(serviceOf(*traces, span), serviceOf(*traces, parent == kNone<SpanId> ? span : parent));
  });
  sortStably(recorded_, {},
             [](const TraceSummary& trace) { return std::pair(-trace.durationNs.value_or(-1), trace.id); });
}

uint64_t TraceSet::errorCount() const {
  return std::accumulate(traces().spans.isError.begin(), traces().spans.isError.end(), uint64_t{0});
}

Result<TraceId> TraceSet::find(const std::optional<std::string>& id) const {
  if (!id) return recorded_.front().id;
  const auto& table = traces().traces;
  auto found = std::ranges::find(recorded_, traces().strings.find(*id),
                                 [&](const TraceSummary& trace) { return table.spelling[trace.id]; });
  if (found == recorded_.end())
    found = std::ranges::find(recorded_, parseTraceKey(*id),
                              [&](const TraceSummary& trace) { return table.key[trace.id]; });
  const auto isStart = [&](const TraceSummary& trace) { return matchesId(spellingOf(traces(), trace.id), *id); };
  if (found == recorded_.end() && std::ranges::count_if(recorded_, isStart) == 1)
    found = std::ranges::find_if(recorded_, isStart);
  if (found != recorded_.end()) return found->id;
  return badRequest(concat("There is no trace ", excerpt(*id), ". The longest is ",
                           excerpt(spellingOf(traces(), recorded_.front().id)), "."));
}

const std::vector<TraceSummary>& TraceSet::summaries(Clocks clocks) {
  if (clocks == Clocks::AsRecorded) return recorded_;
  if (corrected_.empty()) {
    for (const TraceSummary& trace : recorded_) corrected_.push_back(summaryOf(forest_, trace.id, clocks));
  }
  return corrected_;
}

std::shared_ptr<TraceAnalysis> TraceSet::analysis(TraceId trace, Clocks clocks) {
  if (!analysis_ || analysis_->summary().id != trace || analysis_->clocks() != clocks)
    analysis_ = std::make_shared<TraceAnalysis>(&forest_, trace, clocks);
  return analysis_;
}

std::shared_ptr<const AggregatedTraces> TraceSet::aggregated(const AggregateOptions& options) {
  if (!aggregated_ || !aggregated_->options.serve(options)) {
    aggregated_.reset(); // first, so that two need not fit in memory
    aggregated_ = std::make_shared<const AggregatedTraces>(aggregate(forest_, options));
  }
  return aggregated_;
}

SpanMatches TraceSet::search(std::span<const SpanId> spans, const Search& search, const AggregateOptions& options) {
  // A bare `key=value` is left to `matchSpans`, which also takes a part of the value.
  const bool isFilter = search.query.find_first_of("\"'!<>~,{") != std::string::npos && !isPattern(search.query) &&
                        !clausesOf(search.query).empty();
  if (!isFilter) return matchSpans(traces(), spans, search);
  const std::shared_ptr<const AggregatedTraces> all = aggregated(options);
  SpanMatches found;
  if (const auto passes = labelSetsPassing(all->profile, search.query, *search.patterns)) {
    Column<SpanId, uint8_t> isKept(traces().spans.key.size());
    for (const SampleId sample : all->span.ids())
      isKept[all->span[sample]] |= (*passes)[all->profile.samples.labels[sample]];
    for (const SpanId span : spans) found.isMatch.push_back(isKept[span]);
  } else {
    found = matchClauses(traces(), spans, clausesOf(search.query), *search.patterns);
  }
  if (found.hasAny()) return found;
  found = matchSpans(traces(), spans, search);
  // Quotes ask for the whole value, and these have only a part of it.
  found.isLoose = search.query.contains("=\"");
  return found;
}

} // namespace flamelet
