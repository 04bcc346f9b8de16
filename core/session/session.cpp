#include "session/session.h"

#include "merge/merge.h"
#include "query/totals.h"
#include "session/profile_reports.h"
#include "session/redaction.h"
#include "session/trace_reports.h"
#include "snapshot/snapshot.h"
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
  json.field("chronology", std::array{"none", "order", "clock"}[static_cast<size_t>(profile.chronology)]);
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
  json.field("chronology", "none");
  json.field("hasLabels", true);
  json.field("isUnitAssumed", false);
  json.key("files").array(set.traces().files, [&](const Traces::File& file) { json.value(file.name); });
  json.key("metrics").objects(spanMetrics(), [&](const Metric& metric) {
    json.field("name", metric.name);
    json.field("total", "");
  });
}

} // namespace

void Session::beginFile(const std::string& name) {
  loader_ = std::make_unique<Loader>(name.empty() ? "data" : name, patterns_);
}

Result<void> Session::endFile() {
  return std::exchange(loader_, nullptr)->finish().transform([&](Document&& file) {
    files_.push_back(std::move(file));
  });
}

Result<std::string> Session::open(size_t baseCount) {
  std::vector<Document> files = std::exchange(files_, {});
  if (files.empty()) return badRequest("No file was given.");
  size_t baseFiles = 0;
  for (const Document& file : files | std::views::take(baseCount)) {
    const auto* const profile = std::get_if<Profile>(&file.content);
    baseFiles += profile == nullptr ? std::get<Traces>(file.content).files.size() : profile->recordings.size();
  }
  Result<Document> merged = files.size() == 1 ? std::move(files.front()) : merge(files, baseCount);
  if (!merged) return std::unexpected(merged.error());
  files.clear();
  stage_.reset();
  document_ = std::move(*merged);
  ofReading_ = document_.warnings;
  if (const Result<ViewState> view = document_.cover ? parseViewState(document_.cover->viewState) : ViewState();
      !view) {
    document_.warnings.add("unreadable-view", concat("The snapshot's view was not restored. ", view.error().message));
    document_.cover =
        Cover{.name = name(), .viewState = "{}", .isRedacted = document_.cover && document_.cover->isRedacted};
  }
  stage_ = std::make_unique<Stage>(&document_, document_.warnings, &patterns_);
  return summary(baseFiles);
}

std::string Session::summary(size_t baseFiles) const {
  return jsonObject([&](JsonWriter& json) {
    json.field("name", document_.name);
    json.field("format", document_.format);
    json.field("baseFiles", baseFiles);
    if (const std::optional<Cover>& cover = document_.cover) {
      json.key("cover").object([&] {
        json.field("name", cover->name);
        json.field("title", cover->title);
        json.field("note", cover->note);
        json.field("viewState", cover->viewState);
      });
    }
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
    return badInput(concat(document_.name, " holds a profile, not spans. Try top instead of trace."));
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
  if (command == "search") return searchReport(study, state.search, patterns_);
  if (command == "findings") return findingsReport(study, options);
  const std::optional<Diff>& diff = study.diff();
  if (!diff)
    return badRequest("A diff needs two sides: two files, --base-where, --base-range, or a file that holds both.");
  return diffReport(study, *diff, options);
}

Result<bool> Session::hasRegressionAbove(double share) const {
  const Study* const study = stage_->study();
  if (study == nullptr || !study->hasBothSides())
    return badRequest(
        "A side has no frames, so nothing was compared. Check its files, its selector and the transforms.");
  const std::optional<Diff>& diff = study->diff();
  if (!diff || study->regressions().empty()) return false;
  return study->regressions().front().growth >
         share * diff->noise.scale * study->analysis().tree.base.total[kRoot<NodeId>];
}

// A snapshot's state is staged too, so that one with a mistake in it is refused now and not when it is opened.
Result<Exported> Session::staged(std::string_view format, std::string_view json, ViewState state,
                                 const ExportOptions& options) {
  if (isOneOf(format, {"folded", "pprof", "speedscope"})) state.mode = Mode::Flame;
  const std::optional<ViewState> shown = stage_->paneCount() == 0 ? std::nullopt : std::optional(stage_->state());
  Result<Exported> exported = stage_->apply(std::move(state)).and_then([&](const std::string& /*scenes*/) {
    const std::string_view own = baseName(name());
    if (format != "snapshot") return exportOf(*stage_, format, own, options);
    const Cover cover{.name = std::string(own),
                      .title = options.title,
                      .note = options.note,
                      .viewState = std::string(json),
                      .isRedacted = document_.cover && document_.cover->isRedacted};
    if (options.isRedacted) return redactedSnapshot(document_.content, ofReading_, cover, *stage_, patterns_);
    return writeSnapshot(document_.content, ofReading_, cover).transform([](std::string&& bytes) {
      return Exported{.bytes = std::move(bytes)};
    });
  });
  if (exported && stage_->view().layout().rowCount() == 0)
    exported->loss = concat("The view is empty. ", stage_->view().overview().notice);
  if (shown) std::ignore = stage_->apply(*shown);
  return exported;
}

Result<Exported> Session::exportAs(std::string_view format, std::string_view state, const ExportOptions& options) {
  return parseViewState(state).and_then(
      [&](ViewState&& parsed) { return staged(format, state, std::move(parsed), options); });
}

Result<std::string> Session::apply(std::string_view state) {
  return parseViewState(state).and_then([&](ViewState&& parsed) { return stage_->apply(std::move(parsed)); });
}

} // namespace flamelet
