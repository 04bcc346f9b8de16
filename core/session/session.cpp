#include "session/session.h"

#include "merge/merge.h"
#include "query/totals.h"
#include "session/profile_reports.h"
#include "session/trace_reports.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

void writeSide(JsonWriter& json, std::string_view key, const Side& side) {
  json.key(key).object([&] {
    json.field("metric", side.metric);
    json.field("selector", side.selector);
  });
}

void writeProfileSummary(JsonWriter& json, const Profile& profile) {
  json.field("traces", std::nullopt);
  json.field("openingMetric", metricWorthShowing(profile).name);
  json.field("hasLabels", !profile.labels.empty());
  json.field("isUnitAssumed", profile.metrics.front().isUnitAssumed);
  json.key("files").array(profile.recordings, [&](const Recording& recording) { json.value(recording.name); });
  json.key("metrics").objects(profile.metrics, [&](const Metric& metric) {
    json.field("name", metric.name);
    json.field("total", quantityText(signedTotal(metric), metric.unit));
  });
  if (const std::optional<Comparison> comparison = comparisonWithin(profile)) {
    const auto& [base, next, scale] = *comparison;
    json.key("comparison").object([&] {
      writeSide(json, "base", base);
      writeSide(json, "new", next);
    });
  }
}

// The first picture is of one trace, and does not wait for them all to be folded; so the metrics have no totals.
void writeSpansSummary(JsonWriter& json, const TraceSet& set) {
  const auto& starts = set.traces().spans.startNs;
  const bool hasTimes = std::ranges::any_of(starts, [](int64_t start) { return start != kNoTime; });
  json.key("traces").object([&] {
    json.field("count", set.size());
    json.field("text", countText(set.size(), "trace"));
  });
  json.field("openingMetric",
             spanMetrics()[static_cast<size_t>(hasTimes ? SpanMetric::Execution : SpanMetric::Spans)].name);
  json.field("hasLabels", true);
  json.field("isUnitAssumed", false);
  json.key("files").array(set.traces().files, [&](const Traces::File& file) { json.value(file.name); });
  json.key("metrics").objects(spanMetrics(), [&](const Metric& metric) {
    json.field("name", metric.name);
    json.field("total", "");
  });
}

} // namespace

// A side names its files, so no two may have one name.
void Session::beginFile(const std::string& name) {
  std::string unique = name;
  for (int repeat = 2; std::ranges::find(files_, unique, &Document::name) != files_.end(); ++repeat)
    unique = concat(name, " (", repeat, ')');
  loader_ = std::make_unique<Loader>(std::move(unique), patterns_);
}

Result<void> Session::endFile() {
  return std::exchange(loader_, nullptr)->finish().transform([&](Document&& file) {
    files_.push_back(std::move(file));
  });
}

Result<std::string> Session::open(size_t baseCount) {
  std::vector<Document> files = std::exchange(files_, {});
  if (files.empty()) return badRequest("No file was given.");
  Result<Document> merged = files.size() == 1 ? std::move(files.front()) : merge(files, baseCount);
  if (!merged) return std::unexpected(merged.error());
  files.clear();
  stage_.reset();
  document_ = std::move(*merged);
  stage_ = std::make_unique<Stage>(&document_, &patterns_);
  return summary();
}

std::string Session::summary() const {
  return jsonObject([&](JsonWriter& json) {
    json.field("name", document_.name);
    json.field("format", document_.format);
    json.key("warnings").objects(document_.warnings.list(), [&](const Warning& warning) {
      json.field("code", warning.code);
      json.field("message", warning.message);
      json.field("count", fullQuantityText(static_cast<double>(warning.count), ""));
    });
    if (const TraceSet* const set = stage_->traceSet()) return writeSpansSummary(json, *set);
    writeProfileSummary(json, std::get<Profile>(document_.content));
  });
}

Result<std::string> Session::report(std::string_view command, std::string_view state, const ReportOptions& options) {
  const Result<ViewState> parsed = parseViewState(state);
  if (!parsed) return std::unexpected(parsed.error());
  TraceSet* const set = stage_->traceSet();
  if (set == nullptr && command == "trace")
    return badInput(concat(document_.name, " holds a profile, not spans. Try: flamelet top"));
  if (set == nullptr && (!parsed->split.empty() || parsed->clocks != Clocks::AsRecorded))
    return badRequest(concat(document_.name, " holds a profile, and that option is for spans."));
  if (command != "trace") return studyReport(command, *parsed, options);
  return set->find(parsed->trace).transform([&](TraceId trace) {
    return traceReport(*set->study(trace, parsed->clocks), options);
  });
}

Result<std::string> Session::studyReport(std::string_view command, const ViewState& state,
                                         const ReportOptions& options) {
  if (const Result<void> prepared = stage_->prepareStudy(state); !prepared) return std::unexpected(prepared.error());
  Study& study = *stage_->study();
  if (command == "info") return infoReport(document_, study.analysis(), stage_->traceSet(), options.style);
  if (command == "top") return topReport(study, options);
  if (command == "tree") return treeReport(study, state, options);
  if (command == "findings") return findingsReport(study, options);
  const std::optional<Diff>& diff = study.diff();
  if (!diff) return badRequest("A diff needs two sides: two files, --base-where, or a file that holds both.");
  return diffReport(study, *diff, options);
}

Result<bool> Session::hasRegressionAbove(double share) const {
  const Study* const study = stage_->study();
  if (study == nullptr || !study->hasBothSides())
    return badRequest(
        "A side has no frames, so nothing was compared. Check its files, its selector and the transforms.");
  const std::optional<Diff>& diff = study->diff();
  if (!diff || diff->regressions.empty()) return false;
  return diff->regressions.front().growth >
         share * diff->noise.scale * study->analysis().tree.base.total[kRoot<NodeId>];
}

Result<std::string> Session::apply(std::string_view state) {
  return parseViewState(state).and_then([&](ViewState&& parsed) { return stage_->apply(std::move(parsed)); });
}

} // namespace flamelet
