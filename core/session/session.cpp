#include "session/session.h"

#include "query/totals.h"
#include "read/merge.h"
#include "session/profile_scene.h"
#include "session/trace_scene.h"
#include "write/quantities.h"

namespace flamelet {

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
  view_.reset();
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
    json.field("openingMetric", traceSet_ ? std::nullopt : std::optional(metricWorthShowing(profile()).name));
    json.key("metrics").objects(traceSet_ ? std::span<const Metric>() : profile().metrics, [&](const Metric& metric) {
      json.field("name", metric.name);
      json.field("total", quantityText(signedTotal(metric), metric.unit));
    });
  });
}

Result<std::string> Session::info(std::string_view state, Style style) const {
  return parseViewState(state).and_then([&](const ViewState& parsed) -> Result<std::string> {
    if (traceSet_) return tracesInfo(document_, *traceSet_, style);
    return findMetric(profile(), parsed.metric).transform([&](const Metric* metric) {
      return profileInfo(document_, *metric, style);
    });
  });
}

Result<std::string> Session::top(std::string_view state, size_t limit, Style style) const {
  if (traceSet_) return badInput(concat(document_.name, " holds spans, not a profile. Try: flamelet trace"));
  return parseViewState(state)
      .and_then([&](const ViewState& parsed) { return findMetric(profile(), parsed.metric); })
      .transform([&](const Metric* metric) { return topReport(profile(), *metric, limit, style); });
}

Result<std::string> Session::trace(std::string_view state, size_t limit, Style style) const {
  if (!traceSet_) return badInput(concat(document_.name, " holds a profile, not spans. Try: flamelet top"));
  return parseViewState(state)
      .and_then([&](const ViewState& parsed) { return traceSet_->find(parsed.trace); })
      .transform([&](const TraceSummary* trace) { return traceReport(*traceSet_, *trace, limit, style); });
}

Result<std::string> Session::apply(std::string_view state) {
  return parseViewState(state).and_then([&](ViewState&& parsed) {
    return showSubject(parsed).transform([&] { return view_->apply(std::move(parsed), patterns_); });
  });
}

// The scene is the costly part, so it is kept for as long as the state names the same metric or trace.
Result<void> Session::showSubject(const ViewState& state) {
  const auto show = [&](std::string_view subject, const auto& makeScene) {
    if (view_ && view_->overview().subject == subject) return;
    view_.reset();
    view_ = std::make_unique<View>(makeScene());
  };
  if (traceSet_) {
    return traceSet_->find(state.trace).transform([&](const TraceSummary* trace) {
      show(traceSet_->idOf(*trace), [&] { return std::make_unique<TraceScene>(traceSet_.get(), trace); });
    });
  }
  return findMetric(profile(), state.metric).transform([&](const Metric* metric) {
    show(metric->name, [&] { return std::make_unique<ProfileScene>(&profile(), metric); });
  });
}

} // namespace flamelet
