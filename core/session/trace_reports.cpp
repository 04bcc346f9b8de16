#include "session/trace_reports.h"

#include "findings/trace_findings.h"
#include "traceview/trace_scene.h"
#include "view/diff_words.h"
#include "write/quantities.h"
#include "write/terminal.h"

namespace flamelet {
namespace {

std::string serviceLines(TraceStudy& study) {
  TextRows rows = {{"Execution", "%", "Spans", "Service"}};
  const auto add = [&](double ns, std::string spans, std::string_view name) {
    const Figure figure = figureOf(ns, "ns", study.whole());
    rows.push_back({figure.text, figure.share, std::move(spans), std::string(name)});
  };
  for (const ServiceTime& service : study.services())
    add(service.executionNs, fullQuantityText(service.spans, ""), study.traces().strings[service.name]);
  if (study.execution().idleNs > 0) add(static_cast<double>(study.execution().idleNs), "", "(idle)");
  return alignColumns({Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows));
}

std::string spanLines(TraceStudy& study, size_t shown) {
  constexpr uint32_t kDeepestIndent = 40;
  const SpanTree& tree = study.tree();
  Column<NodeId, uint32_t> depths(1);
  TextRows rows = {{"Start", "Duration", "Execution", "Critical", "Span"}};
  for (const NodeId node : idRange<NodeId>(1, shown + 1)) {
    depths.add(depths[tree.parent[node]] + 1);
    const auto time = [&](auto ns) { return tree.isTimed(node) ? quantityText(static_cast<double>(ns), "ns") : "-"; };
    rows.push_back({time(tree.times[node].from), time(tree.times[node].length()), time(study.execution().ns[node]),
                    time(study.critical().ns[node]),
                    concat(std::string(size_t{2} * std::min(depths[node] - 1, kDeepestIndent), ' '), study.nameOf(node),
                           tree.isError(node) ? "  [error]" : "")});
  }
  return alignColumns({Align::Right, Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows));
}

void writeSpan(JsonWriter& json, TraceStudy& study, NodeId node) {
  const SpanTree& tree = study.tree();
  const NodeId parent = tree.parent[node];
  const auto ifTimed = [&](int64_t ns) { return tree.isTimed(node) ? std::optional(ns) : std::nullopt; };
  json.field("id", study.idOf(node));
  json.field("parent", parent == kRoot<NodeId> ? std::nullopt : std::optional(study.idOf(parent)));
  json.field("service", study.traces().strings[tree.service(node)]);
  json.field("name", tree.name(node));
  json.field("startNs", ifTimed(tree.times[node].from));
  json.field("durationNs", ifTimed(tree.times[node].length()));
  json.field("executionNs", study.execution().ns[node]);
  json.field("gapNs", study.execution().gapNs[node]);
  json.field("criticalNs", study.critical().ns[node]);
  json.field("error", tree.isError(node));
  json.field("skewed", isSkewed(study.forest(), tree.span[node]));
}

} // namespace

std::string traceCountsText(const TraceSet& set) {
  TextRows rows = {{"Service", "Spans"}};
  for (const auto& [name, spans] : countServices(set.traces()))
    rows.push_back({std::string(set.traces().strings[name]), fullQuantityText(spans, "")});
  return concat(countText(set.size(), "trace"), ", ", countText(set.forest().parent.size(), "span"), ", ",
                countText(set.errorCount(), "error"), "\n\n",
                alignColumns({Align::Left, Align::Right}, std::move(rows)));
}

void writeTraceCounts(JsonWriter& json, const TraceSet& set) {
  json.key("traces").object([&] {
    json.field("count", set.size());
    json.field("spans", set.forest().parent.size());
    json.field("errors", set.errorCount());
    json.key("services").object([&] {
      for (const auto& [name, spans] : countServices(set.traces())) json.field(set.traces().strings[name], spans);
    });
  });
}

std::string traceReport(TraceStudy& study, const ReportOptions& options) {
  const TraceSummary& trace = study.summary();
  const size_t shown = options.limited(trace.spans);
  if (options.style != Style::Json) {
    const std::string findings = findingLines(findingsOfTrace(study), options.style);
    return concat(factLines(traceFacts(study)), '\n', findings, findings.empty() ? "" : "\n", serviceLines(study), '\n',
                  spanLines(study, shown), restNote(shown, trace.spans, "span"));
  }
  return jsonObject([&](JsonWriter& json) {
    json.field("id", spellingOf(study.traces(), trace.id));
    json.field("durationNs", trace.durationNs);
    json.field("idleNs", study.execution().idleNs);
    json.key("services").objects(study.services(), [&](const ServiceTime& service) {
      json.field("name", study.traces().strings[service.name]);
      json.field("spans", service.spans);
      json.field("executionNs", service.executionNs);
    });
    json.key("spans").objects(idRange<NodeId>(1, shown + 1), [&](NodeId node) { writeSpan(json, study, node); });
    json.field("findings", findingsOfTrace(study));
  });
}

} // namespace flamelet
