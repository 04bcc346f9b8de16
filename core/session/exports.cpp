#include "session/exports.h"

#include "export/csv.h"
#include "export/markup.h"
#include "export/stack_formats.h"
#include "view/diff_words.h"

namespace flamelet {
namespace {

std::string svgOf(Stage& stage, std::string_view name, const ExportOptions& options, size_t mostBoxes) {
  const ViewState& state = stage.state();
  std::vector<SvgPane> panes = {{.view = &stage.view(), .growsUp = state.growsUp}};
  if (stage.paneCount() > 1 && state.mode == Mode::Sandwich) {
    panes = {{&stage.view(1), "Callers", true}, {&stage.view(), "Callees", false}};
  } else if (stage.paneCount() > 1) {
    const Comparison sides = state.query.comparison.value_or(Comparison{});
    panes = {{&stage.view(1), concat("Base ", sides.base.selector), state.growsUp},
             {&stage.view(), concat("New ", sides.next.selector), state.growsUp}};
  }
  const bool isOfStudy = stage.traceScene() == nullptr;
  const Study* const study = stage.study();
  const std::string& selector = state.query.selector;
  std::string title = concat(options.title.empty() ? name : options.title, ": ", stage.view().overview().subject);
  if (isOfStudy && !selector.empty()) title += concat(" where ", selector);
  if (isOfStudy && study->diff().has_value()) title += concat(", ", scaleLine(*study, study->diff().value_or(Diff{})));
  if (isOfStudy && study->diff() && stage.paneCount() == 1) title += "; red is more, blue less";
  if (!state.search.empty()) title += concat("; lit: ", state.search);
  return asSvg(panes, {.fills = options.fills,
                       .title = std::move(title),
                       .mostBoxes = mostBoxes == SIZE_MAX ? mostBoxes : mostBoxes / panes.size()});
}

std::string csvOf(Stage& stage) {
  const Mode mode = stage.state().mode;
  if (stage.traceScene() == nullptr) return functionsAsCsv(*stage.study());
  if (mode != Mode::Traces && mode != Mode::Services) return spansAsCsv(stage.traceScene()->study());
  return asCsv(
      stage.page(mode == Mode::Traces ? TableKind::Traces : TableKind::Services, 0, SIZE_MAX).value_or(TablePage{}));
}

} // namespace

Result<Exported> exportOf(Stage& stage, std::string_view format, std::string_view name, const ExportOptions& options) {
  if (format == "svg") return Exported{.bytes = svgOf(stage, name, options, SIZE_MAX)};
  if (format == "csv") return Exported{.bytes = csvOf(stage)};
  if (format == "preview") {
    constexpr size_t kBoxes = 90;
    const auto top = stage.page(stage.traceScene() == nullptr ? TableKind::Functions : TableKind::Spans, 0, 15);
    return Exported{.bytes = svgOf(stage, name, options, kBoxes) + asHtml(top.value_or(TablePage{}))};
  }
  if (!isOneOf(format, {"folded", "pprof", "speedscope"}))
    return badRequest(concat("There is no export format ", excerpt(format), "."));
  const Analysis& analysis = stage.study()->analysis();
  if (format == "speedscope") return asSpeedscope(analysis, name);
  return format == "folded" ? asFolded(analysis) : asPprof(analysis);
}

} // namespace flamelet
