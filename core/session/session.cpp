#include "session/session.h"

#include "query/totals.h"
#include "read/merge.h"
#include "session/panes.h"
#include "session/profile_reports.h"
#include "view/diff_words.h"
#include "view/label_panel.h"
#include "view/trace_scene.h"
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

Result<std::string> Session::open() {
  std::vector<Document> files = std::exchange(files_, {});
  if (files.empty()) return badRequest("No file was given.");
  Result<Document> merged = files.size() == 1 ? std::move(files.front()) : merge(files);
  if (!merged) return std::unexpected(merged.error());
  views_.clear();
  study_.reset();
  traceSet_.reset();
  document_ = std::move(*merged);
  if (const auto* traces = std::get_if<Traces>(&document_.content))
    traceSet_ = std::make_unique<TraceSet>(traces, document_.warnings);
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
    json.field("traces",
               traceSet_ ? std::optional(countText(traceSet_->forest().traces.size(), "trace")) : std::nullopt);
    if (!traceSet_) writeProfileSummary(json, profile());
  });
}

// A query that fails leaves the last study, and the views of it, as they were.
Result<void> Session::prepareStudy(const Query& query) {
  if (study_ && study_->analysis().query == query) return {};
  return Study::of(profile(), query, patterns_).transform([&](std::unique_ptr<Study>&& study) {
    views_.clear();
    study_ = std::move(study);
  });
}

Result<std::string> Session::report(std::string_view command, std::string_view state, const ReportOptions& options) {
  const Result<ViewState> parsed = parseViewState(state);
  if (!parsed) return std::unexpected(parsed.error());
  if (!traceSet_) return profileReport(command, *parsed, options);
  if (parsed->query != Query{})
    return badRequest(concat(document_.name, " holds spans, and that option is for profiles."));
  if (command == "info") return tracesInfo(document_, *traceSet_, options.style);
  if (command != "trace") return badInput(concat(document_.name, " holds spans, not a profile. Try: flamelet trace"));
  return traceSet_->find(parsed->trace).transform([&](const TraceSummary* trace) {
    return traceReport(*traceSet_, *trace, options);
  });
}

Result<std::string> Session::profileReport(std::string_view command, const ViewState& state,
                                           const ReportOptions& options) {
  if (command == "trace") return badInput(concat(document_.name, " holds a profile, not spans. Try: flamelet top"));
  if (const Result<void> prepared = prepareStudy(state.query); !prepared) return std::unexpected(prepared.error());
  if (command == "info") return profileInfo(document_, study_->analysis().metric, options.style);
  if (command == "top") return topReport(*study_, options);
  if (command == "tree") return treeReport(*study_, state, options);
  if (command == "findings") return findingsReport(*study_, options);
  const std::optional<Diff>& diff = study_->diff();
  if (!diff) return badRequest("A diff needs two sides: two files, --base-where, or a file that holds both.");
  return diffReport(*study_, *diff, options);
}

Result<bool> Session::hasRegressionAbove(double share) const {
  if (!study_ || !study_->hasBothSides())
    return badRequest(
        "A side has no frames, so nothing was compared. Check its files, its selector and the transforms.");
  const std::optional<Diff>& diff = study_->diff();
  if (!diff || diff->regressions.empty()) return false;
  return diff->regressions.front().growth >
         share * diff->noise.scale * study_->analysis().tree.base.total[kRoot<NodeId>];
}

// Scenes are the costly part, so each is kept for as long as the state asks for the same picture.
Result<void> Session::prepareViews(ViewState& state) {
  if (traceSet_) {
    return traceSet_->find(state.trace).transform([&](const TraceSummary* trace) {
      if (!views_.empty() && view().overview().subject == traceSet_->idOf(*trace)) return;
      views_.clear();
      views_.push_back(std::make_unique<View>(std::make_unique<TraceScene>(traceSet_.get(), trace)));
    });
  }
  return prepareStudy(state.query).transform([&] {
    std::vector<Framing> framings = framingsFor(*study_, state);
    if (!views_.empty() && framings == framings_) return;
    views_.clear();
    framings_ = std::move(framings);
    for (const Framing& framing : framings_)
      views_.push_back(std::make_unique<View>(std::make_unique<ProfileScene>(study_.get(), framing)));
  });
}

Result<std::string> Session::apply(std::string_view state) {
  Result<ViewState> parsed = parseViewState(state);
  return parsed.and_then([&](ViewState& wanted) { return prepareViews(wanted); }).transform([&] {
    selectedName_ = parsed->selectedName();
    return jsonObject([&](JsonWriter& json) {
      json.key("scenes").objects(views_,
                                 [&](const std::unique_ptr<View>& pane) { pane->apply(*parsed, patterns_, json); });
      if (!study_) return;
      const std::optional<Diff>& diff = study_->diff();
      if (diff) json.field("scaleLine", scaleLine(*study_, *diff));
    });
  });
}

std::string Session::findings() const { return toJson(study_ ? findingsIn(*study_) : std::vector<Finding>()); }

std::string Session::labels(std::string_view filter) const {
  return study_ ? labelPanel(*study_, selectedName_, filter) : "[]";
}

std::string Session::checkSelector(std::string_view text) const {
  return traceSet_ ? "null" : selectorAdvice(profile(), text, patterns_);
}

} // namespace flamelet
