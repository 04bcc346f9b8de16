#include "present/trace/service_table.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "present/trace/histogram.h"
#include "present/trace/sorting.h"
#include "query/selector.h"
#include "text/quantities.h"

namespace flamelet {

TraceLink linkTo(const SpanForest& forest, SpanId span) {
  return {.trace = std::string(spellingOf(*forest.traces, forest.traces->spans.trace[span])),
          .span = printedId(forest, span)};
}

Result<ServiceTable> ServiceTable::of(TraceSet* set, const ViewState& state, const PatternCompiler& patterns) {
  ServiceTable table;
  table.set_ = set;
  table.aggregated_ = set->aggregated(aggregateOptionsOf(state));
  table.level_ = std::min<size_t>(state.drill.size(), 2);
  const Profile& profile = table.aggregated_->profile;
  const auto passes = labelSetsPassing(profile, state.query.selector, patterns);
  if (!passes) return std::unexpected(passes.error());
  StringPool names;
  for (const SampleId sample : profile.samples.stack.ids()) {
    if ((*passes)[profile.samples.labels[sample]] != 0 &&
        isListed(set->traces(), table.aggregated_->span[sample], state))
      table.add(sample, state.drill, names);
  }
  table.finish(state, patterns);
  return table;
}

void ServiceTable::add(SampleId sample, const Path& drill, StringPool& names) {
  const Profile& profile = aggregated_->profile;
  const Traces& traces = set_->traces();
  const Function& function =
      profile.functions[profile.frames[profile.stacks.frame[profile.samples.stack[sample]]].function];
  const std::string_view service = profile.strings[function.file];
  const std::string_view operation = profile.strings[function.name].substr(service.size() + 2);
  const SpanId span = aggregated_->span[sample];
  const double execution = profile.metrics[static_cast<size_t>(SpanMetric::Execution)].values[sample];
  executionNs_ += execution;
  if ((level_ > 0 && service != drill[0]) || (level_ > 1 && operation != drill[1])) return;
  if (level_ == 2) {
    if (aggregated_->countsSpan(sample)) spans_.push_back(span);
    return;
  }
  // The pool starts with the empty name, which an operation may have too.
  const size_t place = indexOf(names.intern(level_ == 0 ? service : profile.strings[function.name])) - 1;
  if (place == groups_.size()) groups_.push_back({.name = level_ == 0 ? service : operation, .service = service});
  Group& group = groups_[place];
  group.executionNs += execution;
  if (!aggregated_->countsSpan(sample)) return;
  group.failedInside += traces.spans.isError[span];
  const SpanId parent = set_->forest().parent[span];
  const SpanKind kind = traces.spans.kind[span];
  const bool enters = parent == kNone<SpanId> || serviceOf(traces, parent) != serviceOf(traces, span) ||
                      ((kind == SpanKind::Server || kind == SpanKind::Consumer) && traces.spans.kind[parent] != kind);
  if (level_ == 0 && !enters) return;
  ++group.measured;
  group.failed += traces.spans.isError[span];
  if (const std::optional<int64_t> duration = durationOf(traces, span)) group.durations.push_back(*duration);
}

double ServiceTable::valueIn(std::string_view column, const Group& group) {
  if (column == "count") return group.measured;
  if (column == "errors") return group.failedInside;
  if (column == "execution") return group.executionNs;
  if (column == "errorRate") return group.measured == 0 ? -1 : static_cast<double>(group.failed) / group.measured;
  if (group.durations.empty()) return -1;
  return static_cast<double>(percentileOf(group.durations, parseDecimal(column.substr(1)).value_or(0) / 100));
}

void ServiceTable::finish(const ViewState& state, const PatternCompiler& patterns) {
  const Traces& traces = set_->traces();
  const Matcher matches = state.search.empty() ? Matcher() : compileSearch(state.search, patterns).value_or(Matcher());
  if (level_ == 2) {
    empty_.columns = {{"duration", "Duration", "ns"}, {"name", "Span"}};
    const Sort sort = empty_.sortAs(state.sort);
    const auto durationAt = [&](SpanId span) { return static_cast<double>(durationOf(traces, span).value_or(-1)); };
    if (matches) std::erase_if(spans_, [&](SpanId span) { return !matches(frameNameOf(traces, span)); });
    sortRows(spans_, sort, [&](SpanId span) {
      return SortKey{.number = durationAt(span), .name = traces.strings[traces.spans.name[span]]};
    });
    for (const SpanId span : spans_) longest_ = std::max(longest_, durationAt(span));
  } else {
    empty_.columns = {{"count", level_ == 0 ? "Requests" : "Spans"},
                      {"p50", "P50", "ns"},
                      {"p90", "P90", "ns"},
                      {"p99", "P99", "ns"},
                      {"errorRate", "Error rate"},
                      {"errors", "Failed spans"},
                      {"execution", "Execution", "ns"},
                      {"name", level_ == 0 ? "Service" : "Operation"}};
    const Sort sort = empty_.sortAs(state.sort, 2);
    if (matches)
      std::erase_if(groups_, [&](const Group& group) { return !matches(concat(group.service, ": ", group.name)); });
    for (Group& group : groups_) {
      sortStably(group.durations);
      longest_ = std::max(longest_, valueIn("p99", group));
    }
    sortRows(groups_, sort,
             [&](const Group& group) { return SortKey{.number = valueIn(sort.column, group), .name = group.name}; });
  }
  empty_.count = groups_.size() + spans_.size();
  empty_.note = empty_.count == 0 ? "Nothing matches. Remove a filter, or undo."
                                  : countText(empty_.count, std::array{"service", "operation", "span"}[level_]) +
                                        sideNote(traces, state);
}

TablePage::Row ServiceTable::rowFor(const Group& group) const {
  const auto latency = [&](std::string_view column) {
    Figure figure = group.durations.empty() ? Figure{.text = "–"} : figureOf(valueIn(column, group), "ns", longest_);
    figure.share.clear();
    return figure;
  };
  const Figure errorRate{.text = group.measured == 0 ? "–" : percentText(valueIn("errorRate", group)),
                         .exact =
                             concat(fullQuantityText(group.failed, ""), " of ", fullQuantityText(group.measured, "")),
                         .value = group.measured == 0 ? std::nullopt : std::optional(valueIn("errorRate", group))};
  const std::string name(group.name);
  return {.key = name,
          .name = name,
          .briefName = name,
          .color = serviceColor(set_->forest().colors, group.service),
          .figures = {figureOf(group.measured, ""), latency("p50"), latency("p90"), latency("p99"), errorRate,
                      figureOf(group.failedInside, ""), figureOf(group.executionNs, "ns", executionNs_)},
          .isError = group.failedInside > 0};
}

TablePage::Row ServiceTable::rowFor(SpanId span) const {
  const Traces& traces = set_->traces();
  const std::optional<int64_t> duration = durationOf(traces, span);
  Figure figure = duration ? figureOf(static_cast<double>(*duration), "ns", longest_) : Figure{.text = "no times"};
  figure.share.clear();
  const TraceLink link = linkTo(set_->forest(), span);
  const std::string name = titleOf(traces, span);
  return {.key = link.span.value_or(""),
          .name = name,
          .briefName = name,
          .detail = concat("in ", link.trace),
          .color = serviceColor(set_->forest().colors, traces.strings[serviceOf(traces, span)]),
          .figures = {figure},
          .isError = traces.spans.isError[span] != 0,
          .link = link};
}

TablePage ServiceTable::page(const TableQuery& query) const {
  TablePage page = empty_;
  page.first = query.first;
  for (const size_t index : page.asked(query.count))
    page.rows.push_back(level_ == 2 ? rowFor(spans_[index]) : rowFor(groups_[index]));
  return page;
}

} // namespace flamelet
