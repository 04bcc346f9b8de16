#include "session/summary.h"

#include "query/totals.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

void noteStart(int64_t startNs, Summary& summary) {
  const double seconds = static_cast<double>(startNs) / 1e9;
  summary.startedAt = std::min(seconds, summary.startedAt.value_or(seconds));
}

void describeProfile(const Profile& profile, Summary& summary) {
  for (const Recording& recording : profile.recordings) {
    if (recording.startNs) noteStart(*recording.startNs, summary);
  }
  summary.openingMetric = metricWorthShowing(profile).name;
  summary.chronology = profile.chronology;
  summary.hasLabels = !profile.labels.empty();
  summary.canLink = canLinkToSpans(profile);
  summary.hasSource = !profile.excerpts.empty();
  summary.hasLines = std::ranges::any_of(profile.frames, [&](const Frame& frame) {
    // Folded stacks have their lines in their names.
    const std::string_view name = profile.strings[profile.functions[frame.function].name];
    const size_t colon = name.rfind(':');
    return frame.line != 0 || (colon != std::string_view::npos && colon + 1 < name.size() && isDigit(name[colon + 1]));
  });
  summary.isUnitAssumed = profile.metrics.front().isUnitAssumed;
  for (const Metric& metric : profile.metrics)
    summary.metrics.push_back({.name = metric.name, .total = quantityText(signedTotal(metric), metric.unit)});
}

// The metrics have no totals, because the first picture is of one trace and must not wait for aggregation.
void describeSpans(const Traces& traces, Summary& summary) {
  const bool hasTimes = std::ranges::any_of(traces.spans.startNs, [](int64_t start) { return start != kNoTime; });
  const std::vector<Metric> metrics = spanMetrics();
  summary.openingMetric = metrics[static_cast<size_t>(hasTimes ? SpanMetric::Execution : SpanMetric::Spans)].name;
  for (const Metric& metric : metrics) summary.metrics.push_back({.name = metric.name});
}

} // namespace

Summary summaryOf(const Document& document, const OpenFiles& files, QueryCache& cache) {
  Summary summary{.name = document.name,
                  .format = document.format,
                  .baseFiles = files.baseRecordings,
                  .files = files.recordings,
                  .comparison = files.sides,
                  .hasProfile = cache.hasProfile(),
                  .isLinked = cache.spanSamples() != nullptr,
                  .isSeries = cache.isSeries()};
  if (const std::optional<SnapshotHeader>& header = document.header) {
    summary.header = SnapshotInfo{
        .name = header->name, .title = header->title, .note = header->note, .viewState = header->viewState};
  }
  for (const auto& [code, message, count] : document.warnings.list())
    summary.warnings.push_back({code, message, fullQuantityText(static_cast<double>(count), "")});
  if (TraceSet* const traces = cache.traces()) {
    summary.traces = {.count = traces->size(), .text = countText(traces->size(), "trace")};
    for (const TraceSummary& trace : traces->summaries(Clocks::AsRecorded)) {
      if (trace.durationNs) noteStart(trace.startNs, summary);
    }
  }
  const Content& content = document.content;
  content.profile ? describeProfile(*content.profile, summary) : describeSpans(*content.traces, summary);
  return summary;
}

} // namespace flamelet
