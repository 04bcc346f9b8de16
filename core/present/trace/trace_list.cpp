#include "present/trace/trace_list.h"

#include "aggregate/span_labels.h"
#include "present/trace/service_table.h"
#include "present/trace/sorting.h"
#include "query/selector.h"
#include "query/span_search.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

double valueIn(std::string_view column, const TraceSummary& trace) {
  if (column == "spans") return trace.spans;
  if (column == "errors") return trace.errors;
  return static_cast<double>(column == "start" ? trace.startNs : trace.durationNs.value_or(-1));
}

} // namespace

bool isListed(const Traces& traces, SpanId span, const ViewState& state) {
  const std::optional<Comparison>& comparison = state.query.comparison;
  if (!comparison || comparison->next.files.empty()) return true;
  return std::ranges::find(comparison->next.files, traces.files[fileOf(traces, span)].name) !=
         comparison->next.files.end();
}

std::string sideNote(const Traces& traces, const ViewState& state) {
  const size_t files = state.query.comparison ? state.query.comparison->next.files.size() : 0;
  return files == 0 || files == traces.files.size() ? "" : ", on the new side of the comparison";
}

AggregateOptions aggregateOptionsOf(const ViewState& state) {
  return {.clocks = state.clocks(), .keepsNames = state.query.by == GroupBy::Raw, .split = state.split};
}

Result<std::vector<const TraceSummary*>> tracesPassing(TraceSet& set, const ViewState& state, std::string_view selector,
                                                       const PatternCompiler& patterns) {
  Column<TraceId, uint8_t> hasSpan(set.traces().traces.key.size(), selector.empty() ? 1 : 0);
  if (!selector.empty()) {
    const std::shared_ptr<const AggregatedTraces> aggregated = set.aggregated(aggregateOptionsOf(state));
    const auto& samples = aggregated->profile.samples;
    const auto passes = labelSetsPassing(aggregated->profile, selector, patterns);
    if (!passes) return std::unexpected(passes.error());
    for (const SampleId sample : samples.trace.ids())
      hasSpan[samples.trace[sample]] |= (*passes)[samples.labels[sample]];
  }
  std::vector<const TraceSummary*> traces;
  for (const TraceSummary& trace : set.summaries(state.clocks())) {
    if (hasSpan[trace.id] != 0 && isListed(set.traces(), trace.root, state)) traces.push_back(&trace);
  }
  return traces;
}

bool listsBothSides(TraceSet& set, const ViewState& state, const Comparison& sides, const PatternCompiler& patterns) {
  const Traces& traces = set.traces();
  const auto isOfBase = [&](const TraceSummary* trace) {
    return std::ranges::contains(sides.base.files, traces.files[fileOf(traces, trace->root)].name);
  };
  const auto listed = tracesPassing(set, state, state.query.selector, patterns);
  return listed && std::ranges::any_of(*listed, isOfBase) && !std::ranges::all_of(*listed, isOfBase);
}

Result<TraceList> TraceList::of(TraceSet* set, const ViewState& state, const PatternCompiler& patterns) {
  return tracesPassing(*set, state, state.query.selector, patterns)
      .transform([&](std::vector<const TraceSummary*>&& passing) {
        const Traces& traces = set->traces();
        TraceList list;
        list.set_ = set;
        list.listed_ = std::move(passing);
        if (const Result<Matcher> matches = compileSearch(state.search, patterns); matches && !state.search.empty())
          list.keepMatching(*set, {.query = state.search, .matches = *matches, .patterns = &patterns}, state);
        for (const TraceSummary& trace : set->summaries(state.clocks())) {
          list.longest_ = std::max(list.longest_, valueIn("duration", trace));
          if (trace.durationNs) list.firstStart_ = std::min(list.firstStart_, trace.startNs);
        }
        TablePage& page = list.empty_;
        page.columns = {{"duration", "Duration", "ns"},
                        {"spans", "Spans"},
                        {"errors", "Errors"},
                        {"start", "Start", "ns after the first"},
                        {"name", "Root"}};
        page.count = list.listed_.size();
        page.note = page.count == 0 ? "No trace matches. Clear the search or the filter."
                                    : concat(page.count == set->size()
                                                 ? ""
                                                 : fullQuantityText(static_cast<double>(page.count), "") + " of ",
                                             countText(set->size(), "trace"), sideNote(traces, state));
        const Sort sort = page.sortAs(state.sort);
        sortRows(list.listed_, sort, [&](const TraceSummary* trace) {
          return SortKey{.number = valueIn(sort.column, *trace),
                         .name = traces.strings[traces.spans.name[trace->root]]};
        });
        const Result<TraceId> opened = state.trace ? set->find(state.trace) : kNone<TraceId>;
        const auto row = std::ranges::find(list.listed_, opened.value_or(kNone<TraceId>), &TraceSummary::id);
        if (row != list.listed_.end()) page.selected = row - list.listed_.begin();
        return list;
      });
}

void TraceList::keepMatching(TraceSet& set, const Search& search, const ViewState& state) {
  const Traces& traces = set.traces();
  const auto hasId = [&](const TraceSummary* trace) { return matchesId(spellingOf(traces, trace->id), search.query); };
  std::vector<SpanId> spans;
  for (const TraceSummary* const trace : listed_)
    std::ranges::copy(set.forest().spansByTrace[indexOf(trace->id)], std::back_inserter(spans));
  const SpanMatches found = set.search(spans, search, aggregateOptionsOf(state));
  const bool areMeant = !found.isLoose || std::ranges::none_of(listed_, hasId);
  firstHit_.resize(traces.traces.key.size(), kNone<SpanId>);
  for (size_t index = spans.size(); areMeant && index-- > 0;) {
    if (found.isMatch[index] != 0) firstHit_[traces.spans.trace[spans[index]]] = spans[index];
  }
  std::erase_if(listed_,
                [&](const TraceSummary* trace) { return firstHit_[trace->id] == kNone<SpanId> && !hasId(trace); });
}

TablePage::Row TraceList::rowFor(const TraceSummary& trace) const {
  const Traces& traces = set_->traces();
  const std::string id(spellingOf(traces, trace.id));
  Figure duration{.text = "no times"};
  Figure start;
  if (trace.durationNs) {
    duration = figureOf(static_cast<double>(*trace.durationNs), "ns", longest_);
    duration.share.clear();
    start = {.text = '+' + durationText(trace.startNs - firstStart_),
             .exact = preciseUtcText(trace.startNs),
             .value = static_cast<double>(trace.startNs - firstStart_)};
  }
  const SpanId hit = firstHit_.empty() ? kNone<SpanId> : firstHit_[trace.id];
  return {.key = id,
          .name = frameNameOf(traces, trace.root),
          .briefName = titleOf(traces, trace.root),
          .detail = traces.files.size() > 1 ? concat(id, " · ", traces.files[fileOf(traces, trace.root)].name) : id,
          .color = serviceColor(set_->forest().colors, traces.strings[serviceOf(traces, trace.root)]),
          .figures = {duration, figureOf(trace.spans, ""), figureOf(trace.errors, ""), start},
          .isError = trace.errors > 0,
          .link = hit == kNone<SpanId> ? TraceLink{.trace = id} : linkTo(set_->forest(), hit),
          .selector = textOf(Clause{.key = std::string(kTraceIdKey), .value = id})};
}

TablePage TraceList::page(const TableQuery& query) const {
  TablePage page = empty_;
  page.first = query.first;
  for (const size_t index : page.asked(query.count)) page.rows.push_back(rowFor(*listed_[index]));
  return page;
}

} // namespace flamelet
