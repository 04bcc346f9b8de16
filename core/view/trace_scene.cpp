#include "view/trace_scene.h"

#include "read/span_keys.h"
#include "view/span_card.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

// A span without times borrows its parent's, so that it can be seen and chosen.
Column<NodeId, Interval> intervalsOf(const Traces& traces, const SpanTree& tree, const TraceSummary& trace) {
  Column<NodeId, Interval> intervals(1, {.from = 0, .to = trace.durationNs().value_or(0)});
  for (const NodeId node : parentsFirst(tree.parent)) {
    const int64_t start = traces.spans.startNs[tree.span[node]];
    const Interval own{.from = start - trace.startNs, .to = traces.spans.endNs[tree.span[node]] - trace.startNs};
    intervals.add(start == kNoTime ? intervals[tree.parent[node]] : own);
  }
  return intervals;
}

} // namespace

Overview traceOverview(const TraceSet& set, const TraceSummary& trace) {
  const std::optional<int64_t> duration = trace.durationNs();
  Overview overview{.subject = std::string(set.idOf(trace)), .whole = static_cast<double>(duration.value_or(0))};
  overview.facts.push_back({.label = "Trace", .text = overview.subject});
  if (duration) {
    overview.facts.push_back({.label = "Started", .text = utcText(trace.startNs)});
    overview.facts.push_back({.label = "Duration", .text = durationText(*duration)});
  }
  overview.facts.push_back({.label = "Spans", .text = fullQuantityText(trace.spans, "")});
  overview.facts.push_back({.label = "Errors", .text = fullQuantityText(trace.errors, "")});
  if (overview.whole > 0) {
    overview.durationNs = duration;
  } else {
    overview.notice = "No span of this trace takes any time, so the picture shows only which is under which.";
  }
  for (const ServiceCount& service : countServices(set.traces(), set.forest().spansByTrace[indexOf(trace.id)])) {
    overview.legend.push_back({.label = std::string(set.traces().strings[service.name]),
                               .text = countText(service.spans, "span"),
                               .color = set.colorOf(service.name)});
  }
  return overview;
}

TraceScene::TraceScene(const TraceSet* set, const TraceSummary* trace)
    : set_(set), trace_(trace), tree_(spanTree(set->traces(), set->forest(), trace->id)),
      layout_(tree_.parent, intervalsOf(set->traces(), tree_, *trace)), overview_(traceOverview(*set, *trace)) {}

Path TraceScene::pathOf(NodeId node) const {
  return node == kRoot<NodeId> ? Path{} : Path{printedId(traces(), set_->forest(), tree_.span[node])};
}

NodeId TraceScene::nodeAt(const Path& path) {
  if (path.empty()) return kRoot<NodeId>;
  const std::string& id = path.back();
  const SpanKey asFirst = parseSpanKey(id).key;
  const SpanKey asRepeat = parseSpanKey(std::string_view(id).substr(0, id.rfind('#'))).key;
  for (const NodeId node : parentsFirst(tree_.parent)) {
    const SpanKey key = traces().spans.key[tree_.span[node]];
    if ((key == asFirst || key == asRepeat) && printedId(traces(), set_->forest(), tree_.span[node]) == id) return node;
  }
  return kNone<NodeId>;
}

Look TraceScene::lookOf(std::span<const NodeId> nodes) {
  if (nodes.front() == kRoot<NodeId>) return {};
  const SpanId span = tree_.span[nodes.front()];
  const StringId service = serviceOf(traces(), span);
  const bool hasError = trace_->errors > 0 && std::ranges::any_of(nodes, [&](NodeId node) { return isError(node); });
  const auto marks =
      static_cast<uint16_t>((hasError ? Mark::kError : 0) | (durationOf(traces(), span) ? 0 : Mark::kUntimed));
  if (nodes.size() > 1) return {.marks = marks};
  return {.group = indexOf(service), .color = set_->colorOf(service), .marks = marks};
}

Caption TraceScene::captionOf(NodeId node) const {
  if (node == kRoot<NodeId>) return {.name = "whole trace", .briefName = "whole trace"};
  const SpanId span = tree_.span[node];
  const std::optional<int64_t> duration = durationOf(traces(), span);
  return {.name = frameNameOf(traces(), span),
          .briefName = std::string(traces().strings[traces().spans.name[span]]),
          .note = duration ? durationText(*duration) : "no times"};
}

Card TraceScene::cardOf(NodeId node, Depth depth) {
  return node == kRoot<NodeId> ? Card{.title = captionOf(node).name}
                               : spanCard(*set_, *trace_, tree_.span[node], depth);
}

Card TraceScene::cardOfMerged(std::span<const NodeId> nodes) const {
  Card card{.title = countText(nodes.size(), "narrow span")};
  const auto errors = static_cast<uint64_t>(std::ranges::count_if(nodes, [&](NodeId node) { return isError(node); }));
  if (errors > 0) card.tags.push_back(countText(errors, "error"));
  return card;
}

std::optional<Hits> TraceScene::search(const Matcher& matches) {
  return matches ? std::optional(searchSpans(traces(), tree_, matches)) : std::nullopt;
}

void TraceScene::listTraces(const Sort& sort) {
  if (listedBy_ == sort) return;
  listedBy_ = sort;
  listed_.clear();
  for (const TraceSummary& trace : set_->forest().traces) listed_.push_back(&trace);
  if (sort.column == "spans" || sort.column == "errors") {
    std::ranges::stable_sort(listed_, std::greater{},
                             sort.column == "spans" ? &TraceSummary::spans : &TraceSummary::errors);
  } else if (sort.column == "name") {
    std::ranges::stable_sort(listed_, std::greater{},
                             [&](const TraceSummary* trace) { return frameNameOf(traces(), trace->root); });
  }
  if (!sort.isDescending) std::ranges::reverse(listed_);
}

TablePage TraceScene::table(const TableQuery& query) {
  listTraces(query.sort);
  TablePage page{.columns = {{"duration", "Duration"}, {"spans", "Spans"}, {"errors", "Errors"}, {"name", "Trace"}},
                 .sortedBy = isOneOf(query.sort.column, {"spans", "errors", "name"}) ? query.sort.column : "duration",
                 .count = listed_.size(),
                 .first = query.first,
                 .selected = std::ranges::find(listed_, trace_) - listed_.begin()};
  const auto longest = static_cast<double>(set_->forest().traces.front().durationNs().value_or(0));
  for (size_t index = query.first; index < listed_.size() && index - query.first < query.count; ++index) {
    const TraceSummary& trace = *listed_[index];
    const std::optional<int64_t> nanoseconds = trace.durationNs();
    Figure duration =
        nanoseconds ? figureOf(static_cast<double>(*nanoseconds), "ns", longest) : Figure{.text = "no times"};
    duration.share.clear();
    page.rows.push_back({.key = std::string(set_->idOf(trace)),
                         .name = frameNameOf(traces(), trace.root),
                         .briefName = std::string(traces().strings[traces().spans.name[trace.root]]),
                         .detail = std::string(set_->idOf(trace)),
                         .color = set_->colorOf(serviceOf(traces(), trace.root)),
                         .figures = {duration, figureOf(trace.spans, ""), figureOf(trace.errors, "")}});
  }
  return page;
}

} // namespace flamelet
