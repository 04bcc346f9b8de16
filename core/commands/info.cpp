#include "commands/info.h"

#include "base/utf8.h"
#include "commands/printing.h"
#include "present/profile/profile_facts.h"
#include "text/quantities.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

using enum Align;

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

std::string traceCountsText(const TraceSet& set) {
  TextRows rows = {{"Service", "Spans"}};
  for (const auto& [name, spans] : countServices(set.traces()))
    rows.push_back({std::string(set.traces().strings[name]), fullQuantityText(spans, "")});
  return concat(countText(set.size(), "trace"), ", ", countText(set.forest().parent.size(), "span"), ", ",
                countText(set.errorCount(), "error"), "\n\n",
                alignColumns({Align::Left, Align::Right}, std::move(rows)));
}

TraceCounts traceCountsOf(const TraceSet& set) {
  TraceCounts counts{.count = set.size(), .spans = set.forest().parent.size(), .errors = set.errorCount()};
  for (const auto& [name, spans] : countServices(set.traces()))
    counts.services.entries.emplace_back(set.traces().strings[name], spans);
  return counts;
}

} // namespace

Result<InfoResult> infoResult(const CommandInput& input) {
  const Profile& profile = *input.presenter->result().profile;
  const Metric& metric = input.presenter->result().metric;
  InfoResult info{.format = input.document->format,
                  .defaultMetric = profile.metrics[profile.defaultMetric].name,
                  .warnings = input.document->warnings.list()};
  for (const Metric& stored : profile.metrics) {
    const Metric& one = stored.name == metric.name ? metric : stored;
    info.metrics.push_back({.name = one.name, .unit = one.unit, .total = signedTotal(one)});
  }
  for (const LabelTotals& label : labelTotals(profile, metric)) {
    Dictionary<double>& values = info.labels.entries.emplace_back(label.key, Dictionary<double>{}).second;
    for (const auto& [value, total] : label.values) values.entries.emplace_back(value, total);
  }
  if (input.traces != nullptr) info.traces = traceCountsOf(*input.traces);
  return info;
}

Result<std::string> infoText(const CommandInput& input) {
  const Document& document = *input.document;
  const Profile& profile = *input.presenter->result().profile;
  const Metric& metric = input.presenter->result().metric;
  return concat(factLines({{.label = concat(document.name, ':'), .text = document.format}}), '\n',
                profile.isOfSpans() ? "" : recordingLines(profile, metric),
                input.traces == nullptr ? "" : traceCountsText(*input.traces), '\n', metricLines(profile, metric),
                labelLines(profile, metric));
}

} // namespace flamelet
