#include "commands/trace.h"

#include "commands/printing.h"
#include "present/trace/trace_timeline.h"
#include "screen/span_profile.h"
#include "text/quantities.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

std::string serviceLines(TraceAnalysis& analysis) {
  TextRows rows = {{"Execution", "%", "Spans", "Service"}};
  const auto add = [&](double ns, std::string spans, std::string_view name) {
    const Figure figure = figureOf(ns, "ns", analysis.whole());
    rows.push_back({figure.text, figure.share, std::move(spans), std::string(name)});
  };
  for (const ServiceTime& service : analysis.services())
    add(service.executionNs, fullQuantityText(service.spans, ""), analysis.traces().strings[service.name]);
  if (analysis.execution().idleNs > 0) add(static_cast<double>(analysis.execution().idleNs), "", "(idle)");
  return alignColumns({Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows));
}

std::string spanLines(TraceAnalysis& analysis, size_t shown) {
  constexpr uint32_t kDeepestIndent = 40;
  const SpanTree& tree = analysis.tree();
  Column<NodeId, uint32_t> depths(1);
  TextRows rows = {{"Start", "Duration", "Execution", "Critical", "Id", "Span"}};
  for (const NodeId node : idRange<NodeId>(1, shown + 1)) {
    depths.add(depths[tree.parent[node]] + 1);
    const auto time = [&](auto ns) { return tree.isTimed(node) ? quantityText(static_cast<double>(ns), "ns") : "-"; };
    rows.push_back({time(tree.times[node].from), time(tree.times[node].length()), time(analysis.execution().ns[node]),
                    time(analysis.critical().ns[node]), analysis.idOf(node),
                    concat(std::string(size_t{2} * std::min(depths[node] - 1, kDeepestIndent), ' '),
                           analysis.nameOf(node), tree.isError(node) ? "  [error]" : "")});
  }
  return alignColumns({Align::Right, Align::Right, Align::Right, Align::Right, Align::Left, Align::Left},
                      std::move(rows));
}

SpanRow spanRowOf(TraceAnalysis& analysis, NodeId node) {
  const SpanTree& tree = analysis.tree();
  const NodeId parent = tree.parent[node];
  const auto ifTimed = [&](int64_t ns) { return tree.isTimed(node) ? std::optional(ns) : std::nullopt; };
  return {.id = analysis.idOf(node),
          .parent = parent == kRoot<NodeId> ? std::nullopt : std::optional(analysis.idOf(parent)),
          .service = analysis.traces().strings[tree.service(node)],
          .name = tree.name(node),
          .startNs = ifTimed(tree.times[node].from),
          .durationNs = ifTimed(tree.times[node].length()),
          .executionNs = analysis.execution().ns[node],
          .gapNs = analysis.execution().gapNs[node],
          .criticalNs = analysis.critical().ns[node],
          .error = tree.isError(node),
          .skewed = isSkewed(analysis.forest(), tree.span[node])};
}

} // namespace

Result<TraceResult> traceResult(const CommandInput& input) {
  TraceAnalysis& analysis = *input.analysis;
  const TraceSummary& summary = analysis.summary();
  TraceResult trace{.id = spellingOf(analysis.traces(), summary.id),
                    .durationNs = summary.durationNs,
                    .idleNs = analysis.execution().idleNs,
                    .findings = repliesFor(findingsWithCode(*input.cache, analysis, *input.state))};
  for (const ServiceTime& service : analysis.services()) {
    trace.services.push_back(
        {.name = analysis.traces().strings[service.name], .spans = service.spans, .executionNs = service.executionNs});
  }
  const size_t shown = input.output.limited(summary.spans);
  trace.spans.reserve(shown);
  for (const NodeId node : idRange<NodeId>(1, shown + 1)) trace.spans.push_back(spanRowOf(analysis, node));
  return trace;
}

Result<std::string> traceText(const CommandInput& input) {
  TraceAnalysis& analysis = *input.analysis;
  const size_t spans = analysis.summary().spans;
  const size_t shown = input.output.limited(spans);
  const std::string findings = findingLines(findingsWithCode(*input.cache, analysis, *input.state), input.output.style);
  return concat(factLines(traceFacts(analysis)), '\n', findings, findings.empty() ? "" : "\n", serviceLines(analysis),
                '\n', spanLines(analysis, shown), restNote(shown, spans, "span"));
}

} // namespace flamelet
