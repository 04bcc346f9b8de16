#include "export/exports.h"

#include "export/csv.h"
#include "export/markup.h"
#include "export/snapshot_export.h"
#include "export/stack_formats.h"
#include "present/profile/diff_text.h"
#include "screen/active_screen.h"

namespace flamelet {
namespace {

constexpr std::string_view kAddsSides = "The files hold a base and a new side, and this export adds them together.";

// What an SVG of a screen draws. `details` follows the title.
struct Drawing {
  std::vector<SvgPane> panes;
  std::string details;
};

SvgPane onlyPaneOf(Screen& screen) {
  return {.pane = &screen.pane(), .growsUp = screen.state().orientation == Orientation::Flame};
}

Drawing drawingOf(TraceScreen& screen) {
  const bool isSqueezed = !screen.pane().source().squeezedGaps({}).empty();
  return {.panes = {onlyPaneOf(screen)}, .details = isSqueezed ? ", with its gaps squeezed into the grey bands" : ""};
}

Drawing drawingOf(ProfileScreen& screen) {
  const Query& query = screen.state().query;
  Drawing drawing{.panes = {onlyPaneOf(screen)}, .details = query.selector.empty() ? "" : " where " + query.selector};
  if (const std::optional<Diff>& diff = screen.presenter().diff()) {
    drawing.details += concat(", ", scaleLine(screen.presenter(), *diff),
                              screen.paneCount() == 1 ? "; orange is more, blue less" : "");
  }
  if (query.span) drawing.details += concat(" in span ", *query.span);
  if (spanCaveat(screen.presenter().result().query)) drawing.details += ", approximate";
  if (screen.addsSides()) drawing.details += ", base and new added together";
  if (screen.presenter().result().metric.isTreeEstimated) drawing.details += ", paths estimated";
  if (screen.paneCount() == 1) return drawing;
  const Comparison sides = query.comparison.value_or(Comparison{});
  const auto paneAt = [&](size_t index, const Side& side) -> SvgPane {
    const PaneRole role = screen.roleOf(index);
    if (screen.state().view == ViewKind::Sandwich)
      return {&screen.pane(index), std::string(titleOf(role)), role == PaneRole::Callers};
    return {&screen.pane(index), concat(titleOf(role), ' ', side.selector), onlyPaneOf(screen).growsUp};
  };
  drawing.panes = {paneAt(1, sides.base), paneAt(0, sides.next)};
  return drawing;
}

std::string svgOf(const ActiveScreen& active, std::string_view name, const ExportOptions& options, size_t mostBoxes) {
  const auto [panes, details] = active.profile() != nullptr ? drawingOf(*active.profile()) : drawingOf(*active.trace());
  Screen& screen = *active.get();
  const std::string& search = screen.state().search;
  return asSvg(panes,
               {.fills = options.fills,
                .title = concat(options.title.empty() ? name : options.title, ": ", screen.pane().overview().subject,
                                details, search.empty() ? "" : "; lit: ", search),
                .mostBoxes = mostBoxes == SIZE_MAX ? mostBoxes : mostBoxes / panes.size()});
}

std::string csvOf(TraceScreen& screen, const Spill& spill) {
  const ViewInfo& view = infoOf(screen.state().view);
  if (view.subject == Subject::Trace) return spansAsCsv(screen.analysis(), spill);
  return asCsv(screen.table(view.table, 0, SIZE_MAX).value_or(TablePage{}));
}

std::string previewOf(const ActiveScreen& active, std::string_view name, const ExportOptions& options) {
  constexpr size_t kBoxes = 90;
  constexpr size_t kRows = 15;
  const auto top = active.get()->table(active.profile() != nullptr ? TableKind::Functions : TableKind::Spans, 0, kRows);
  return svgOf(active, name, options, kBoxes) + asHtml(top.value_or(TablePage{}));
}

bool holdsStacks(ExportKind kind) {
  return kind == ExportKind::Folded || kind == ExportKind::Pprof || kind == ExportKind::Speedscope;
}

// Any kind but a snapshot. The kinds that hold stacks require a profile screen.
Exported screenAs(ExportKind kind, const ActiveScreen& active, std::string_view name, const ExportOptions& options,
                  const Spill& spill) {
  if (kind == ExportKind::Svg) return {.bytes = svgOf(active, name, options, SIZE_MAX)};
  if (kind == ExportKind::Preview) return {.bytes = previewOf(active, name, options)};
  if (active.trace() != nullptr) return {.bytes = csvOf(*active.trace(), spill)};
  ProfilePresenter& presenter = active.profile()->presenter();
  if (kind == ExportKind::Csv) return {.bytes = functionsAsCsv(presenter, spill)};
  if (kind == ExportKind::Speedscope) return asSpeedscope(presenter.result(), name, spill);
  return kind == ExportKind::Folded ? asFolded(presenter.result(), spill) : asPprof(presenter.result());
}

} // namespace

Result<Exported> exportOf(const ExportSource& source, ExportKind kind, std::string_view stateJson,
                          const ExportOptions& options, const Spill& spill) {
  Result<ViewState> state = parseViewState(stateJson);
  if (!state) return std::unexpected(state.error());
  if (holdsStacks(kind)) state->view = ViewKind::Flame;
  // An exported picture has no limit to its height, and could not be expanded. A snapshot keeps the view as it is.
  if (kind != ExportKind::Snapshot) state->collapsesChains = false;
  // A snapshot's state is applied too, so that a mistake in it is refused now and not when the snapshot is opened.
  ActiveScreen active(source.cache);
  if (const Result<Applied> applied = active.apply(*state); !applied) return std::unexpected(applied.error());

  const Document& document = *source.document;
  const std::string name(baseName(document.originalName()));
  Result<Exported> exported;
  if (kind == ExportKind::Snapshot) {
    const SnapshotHeader header{.name = name,
                                .title = options.title,
                                .note = options.note,
                                .viewState = std::string(stateJson),
                                .isRedacted = document.header && document.header->isRedacted};
    exported = options.redact ? redactedSnapshot(source, header, *state) : plainSnapshot(source, header, options);
    if (exported && options.redact && options.withSource)
      exported->loss = trim(concat("A redacted file holds no source. ", exported->loss));
  } else {
    exported = screenAs(kind, active, name, options, spill);
    if (holdsStacks(kind) && active.profile()->presenter().result().metric.isTreeEstimated)
      exported->loss =
          trim(concat("This format cannot record that the profile's call paths are estimated. ", exported->loss));
    if (active.get()->addsSides()) exported->loss = trim(concat(kAddsSides, ' ', exported->loss));
  }
  if (Pane& pane = active.get()->pane(); exported && pane.layout().rowCount() == 0)
    exported->loss = concat("The view is empty. ", pane.overview().notice);
  return exported;
}

} // namespace flamelet
