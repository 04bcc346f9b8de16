#include "session/reports.h"

#include "query/totals.h"
#include "view/profile_facts.h"
#include "view/trace_scene.h"
#include "write/quantities.h"
#include "write/terminal.h"

#include <ranges>

namespace flamelet {
namespace {

using Rows = std::vector<std::vector<std::string>>;
using enum Align;

std::string factLines(const std::vector<Entry>& facts) {
  Rows rows;
  for (const Entry& fact : facts) rows.push_back({fact.label, fact.text});
  return alignColumns({Left, Left}, std::move(rows));
}

std::string heading(const Document& document) {
  return factLines({{.label = concat(document.name, ':'), .text = document.format}}) + '\n';
}

std::string labelLines(const Profile& profile, const Metric& metric) {
  constexpr size_t kValuesShown = 5;
  Rows rows = {{"Label", "Value", metric.name}};
  for (const auto& [key, values] : labelTotals(profile, metric)) {
    for (const auto& [value, total] : values | std::views::take(kValuesShown)) {
      rows.push_back(
          {std::string(key), value.empty() ? "(no value)" : std::string(value), quantityText(total, metric.unit)});
    }
    if (values.size() > kValuesShown)
      rows.push_back({std::string(key), concat("… and ", values.size() - kValuesShown, " more")});
  }
  return rows.size() == 1 ? "" : '\n' + alignColumns({Left, Left, Right}, std::move(rows));
}

std::string profileInfoText(const Document& document, const Profile& profile, const Metric& metric) {
  std::vector<Entry> facts = profileFacts(profile, metric);
  for (const Recording& recording : profile.recordings) {
    for (const std::string& comment : recording.comments) facts.push_back({.label = "Comment", .text = comment});
  }
  Rows metrics = {{"Metric", "Unit", "Total"}};
  for (const Metric& stored : profile.metrics) {
    const Metric& one = stored.name == metric.name ? metric : stored;
    const bool isDefault = profile.metrics.size() > 1 && &stored == &profile.metrics[profile.defaultMetric];
    metrics.push_back(
        {concat(one.name, isDefault ? " (default)" : ""), one.unit, quantityText(signedTotal(one), one.unit)});
  }
  return concat(heading(document), factLines(facts), '\n', alignColumns({Left, Left, Right}, std::move(metrics)),
                labelLines(profile, metric));
}

std::string traceText(const TraceSet& set, const TraceSummary& trace, const ReportOptions& options) {
  constexpr uint32_t kDeepestIndent = 40;
  const Traces& traces = set.traces();
  const SpanTree tree = spanTree(traces, set.forest(), trace.id);
  const size_t shown = options.limited(trace.spans);
  Column<NodeId, uint32_t> depths(1);
  Rows rows = {{"Start", "Duration", "Span"}};
  for (const NodeId node : idRange<NodeId>(1, shown + 1)) {
    depths.add(depths[tree.parent[node]] + 1);
    const SpanId span = tree.span[node];
    const std::optional<int64_t> duration = durationOf(traces, span);
    rows.push_back({duration ? durationText(traces.spans.startNs[span] - trace.startNs) : "-",
                    duration ? durationText(*duration) : "-",
                    concat(std::string(size_t{2} * std::min(depths[node] - 1, kDeepestIndent), ' '),
                           frameNameOf(traces, span), traces.spans.isError[span] != 0 ? "  [error]" : "")});
  }
  return concat(factLines(traceOverview(set, trace).facts), '\n', alignColumns({Right, Right, Left}, std::move(rows)),
                restNote(shown, trace.spans, "span"));
}

} // namespace

std::string restNote(size_t shown, size_t count, std::string_view noun) {
  return shown == count ? ""
                        : concat("… and ", countText(count - shown, concat("more ", noun)), "; --limit 0 shows all\n");
}

void writeJson(JsonWriter& json, const Warning& warning) {
  json.object([&] {
    json.field("code", warning.code);
    json.field("message", warning.message);
    json.field("count", warning.count);
  });
}

std::string profileInfo(const Document& document, const Metric& metric, Style style) {
  const auto& profile = std::get<Profile>(document.content);
  if (style == Style::Text) return profileInfoText(document, profile, metric);
  return jsonObject([&](JsonWriter& json) {
    json.field("format", document.format);
    json.key("metrics").objects(profile.metrics, [&](const Metric& stored) {
      const Metric& one = stored.name == metric.name ? metric : stored;
      json.field("name", one.name);
      json.field("unit", one.unit);
      json.field("total", signedTotal(one));
    });
    json.field("defaultMetric", profile.metrics[profile.defaultMetric].name);
    json.key("labels").object([&] {
      for (const LabelTotals& label : labelTotals(profile, metric)) {
        json.key(label.key).object([&] {
          for (const auto& [value, total] : label.values) json.field(value, total);
        });
      }
    });
    json.field("warnings", document.warnings.list());
  });
}

std::string tracesInfo(const Document& document, const TraceSet& set, Style style) {
  const StringPool& strings = set.traces().strings;
  const size_t traceCount = set.forest().traces.size();
  const size_t spanCount = set.forest().parent.size();
  if (style == Style::Text) {
    Rows rows = {{"Service", "Spans"}};
    for (const auto& [name, spans] : set.services())
      rows.push_back({std::string(strings[name]), fullQuantityText(spans, "")});
    return concat(heading(document), countText(traceCount, "trace"), ", ", countText(spanCount, "span"), ", ",
                  countText(set.errorCount(), "error"), "\n\n", alignColumns({Left, Right}, std::move(rows)));
  }
  return jsonObject([&](JsonWriter& json) {
    json.field("format", document.format);
    json.field("metrics", std::vector<std::string>());
    json.field("defaultMetric", std::nullopt);
    json.key("labels").object([] {});
    json.field("warnings", document.warnings.list());
    json.key("traces").object([&] {
      json.field("count", traceCount);
      json.field("spans", spanCount);
      json.field("errors", set.errorCount());
      json.key("services").object([&] {
        for (const auto& [name, spans] : set.services()) json.field(strings[name], spans);
      });
    });
  });
}

std::string traceReport(const TraceSet& set, const TraceSummary& trace, const ReportOptions& options) {
  if (options.style == Style::Text) return traceText(set, trace, options);
  const Traces& traces = set.traces();
  const SpanForest& forest = set.forest();
  const SpanTree tree = spanTree(traces, forest, trace.id);
  return jsonObject([&](JsonWriter& json) {
    json.field("id", set.idOf(trace));
    json.field("durationNs", trace.durationNs());
    json.key("services")
        .objects(countServices(traces, forest.spansByTrace[indexOf(trace.id)]), [&](const ServiceCount& service) {
          json.field("name", traces.strings[service.name]);
          json.field("spans", service.spans);
        });
    json.key("spans").objects(idRange<NodeId>(1, options.limited(trace.spans) + 1), [&](NodeId node) {
      const SpanId span = tree.span[node];
      const SpanId parent = forest.parent[span];
      const std::optional<int64_t> duration = durationOf(traces, span);
      json.field("id", printedId(traces, forest, span));
      json.field("parent", parent == kNone<SpanId> ? std::nullopt : std::optional(printedId(traces, forest, parent)));
      json.field("service", traces.strings[serviceOf(traces, span)]);
      json.field("name", traces.strings[traces.spans.name[span]]);
      json.field("startNs", duration ? std::optional(traces.spans.startNs[span] - trace.startNs) : std::nullopt);
      json.field("durationNs", duration);
      json.field("error", traces.spans.isError[span] != 0);
    });
  });
}

} // namespace flamelet
