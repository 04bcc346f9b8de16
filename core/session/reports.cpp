#include "session/reports.h"

#include "base/utf8.h"
#include "query/totals.h"
#include "session/trace_reports.h"
#include "view/profile_facts.h"
#include "write/quantities.h"
#include "write/terminal.h"

#include <ranges>

namespace flamelet {
namespace {

using enum Align;

std::string heading(const Document& document) {
  return factLines({{.label = concat(document.name, ':'), .text = document.format}}) + '\n';
}

std::string labelLines(const Profile& profile, const Metric& metric) {
  constexpr size_t kValuesShown = 5;
  TextRows rows = {{"Label", "Value", metric.name}};
  for (const auto& [key, values] : labelTotals(profile, metric)) {
    for (const auto& [value, total] : values | std::views::take(kValuesShown)) {
      rows.push_back(
          {std::string(key), value.empty() ? "(no value)" : shortened(value, 80), quantityText(total, metric.unit)});
    }
    if (values.size() > kValuesShown)
      rows.push_back({std::string(key), concat("… and ", values.size() - kValuesShown, " more")});
  }
  return rows.size() == 1 ? "" : '\n' + alignColumns({Left, Left, Right}, std::move(rows));
}

std::string recordingLines(const Profile& profile, const Metric& metric) {
  std::vector<Entry> facts = profileFacts(profile, metric);
  for (const Recording& recording : profile.recordings) {
    for (const std::string& comment : recording.comments) facts.push_back({.label = "Comment", .text = comment});
  }
  return factLines(facts);
}

std::string metricLines(const Profile& profile, const Metric& metric) {
  TextRows metrics = {{"Metric", "Unit", "Total"}};
  for (const Metric& stored : profile.metrics) {
    const Metric& one = stored.name == metric.name ? metric : stored;
    const bool isDefault = profile.metrics.size() > 1 && &stored == &profile.metrics[profile.defaultMetric];
    metrics.push_back(
        {concat(one.name, isDefault ? " (default)" : ""), one.unit, quantityText(signedTotal(one), one.unit)});
  }
  return alignColumns({Left, Left, Right}, std::move(metrics));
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

std::string factLines(const std::vector<Entry>& facts) {
  TextRows rows;
  for (const Entry& fact : facts) rows.push_back({fact.label, fact.text});
  return alignColumns({Left, Left}, std::move(rows));
}

std::string markdownText(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text))
    escaped += concat(std::string_view("\\`*_[]<>|~&#@$!").contains(byte) ? "\\" : "", byte);
  // A URL would become a link.
  for (size_t at = escaped.find("://"); at != std::string::npos; at = escaped.find("://", at + 2))
    escaped.insert(at, 1, '\\');
  return escaped;
}

std::string findingLines(const std::vector<Finding>& findings, Style style) {
  std::string text;
  for (const Finding& finding : findings) {
    const std::string more(trim(concat(finding.detail, ' ', finding.advice)));
    text +=
        style == Style::Markdown
            ? concat("- **", markdownText(finding.title), "**", more.empty() ? "" : "  \n  " + markdownText(more), '\n')
            : concat("* ", printable(finding.title), '\n', more.empty() ? "" : concat("  ", printable(more), '\n'));
  }
  return text;
}

std::string infoReport(const Document& document, const Analysis& analysis, const TraceSet* set, Style style) {
  const Profile& profile = *analysis.profile;
  const Metric& metric = analysis.metric;
  if (style != Style::Json) {
    return concat(heading(document), set == nullptr ? recordingLines(profile, metric) : traceCountsText(*set), '\n',
                  metricLines(profile, metric), labelLines(profile, metric));
  }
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
    if (set != nullptr) writeTraceCounts(json, *set);
  });
}

} // namespace flamelet
