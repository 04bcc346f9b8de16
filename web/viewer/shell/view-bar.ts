// The one bar between the toolbar's strips and the view: where in the data it is, its controls, and undo.
import { html, nothing, type TemplateResult } from "lit";
import type { Actions } from "../common/actions.ts";
import { renderSwitch } from "../common/controls.ts";
import { iconButton } from "../common/icons.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { canInvert, subjectOf } from "../common/views.ts";
import { renderCrumbs } from "../graph/crumbs.ts";
import type { BodyModel } from "./body.ts";
import { renderFilterChips, renderSelector } from "./filters.ts";
import { partsOf } from "./guide.ts";
import { renderOptions } from "./options.ts";
import { renderMetricPicker, searchNote } from "./toolbar.ts";

function below({ currentTarget }: Event): { x: number; y: number } {
  const { left, bottom } = (currentTarget as HTMLElement).getBoundingClientRect();
  return { x: left, y: bottom };
}

function renderFilters(model: ViewModel, actions: Actions): TemplateResult {
  const { traces, hasProfile } = model.shown.summary;
  return html`
    ${renderFilterChips(model, actions)}
    ${renderSelector(model, "Filter", model.state.selector, (selector) => actions.update({ selector }))}
    ${(traces?.count ?? 0) > 2 && !hasProfile ? html`<button class="quiet slowest" title="Compare the slowest 5% of requests with the middle half, by critical path" @click=${actions.compareSlowest}>Slowest against typical</button>` : nothing}
  `;
}

function renderProfileControls(model: BodyModel, actions: Actions): TemplateResult {
  const { state, shown, showsSource } = model;
  const { summary, pane } = shown;
  const { view } = shown.state;
  const collapses = state.collapseChains ?? pane.collapsesChains;
  const isInverted = state.inverted && view !== "table";
  return html`
    ${summary.traces && !(summary.hasProfile && state.compare) ? renderMetricPicker(model, actions) : nothing}
    <button class="quiet transform" aria-haspopup="menu" @click=${(event: Event) => actions.showMenu(below(event))}>Transform…</button>
    <button class="quiet" aria-haspopup="dialog" title="Grouping, colours and order" @click=${(event: Event) => actions.showOptions(below(event))}>Options…</button>
    ${showsSource === undefined ? nothing : html`<button class="quiet toggle" title="The selected function's source, with the cost of each line" aria-pressed=${showsSource} @click=${actions.toggleSource}>Source</button>`}
    ${canInvert(view) ? html`<button class="quiet toggle" title="Leaves as roots, with their callers under them (I)" aria-pressed=${isInverted} @click=${actions.invert}>Invert</button>` : nothing}
    ${view === "flame" && pane.collapsesChains !== undefined ? renderSwitch("Collapse chains", "Draw each run of frames that only pass their value on as one box", collapses === true, () => actions.openAllRows(collapses === true)) : nothing}
    ${renderOptions(model, model.menuAt, actions)}
  `;
}

function renderGraphControls({ shown, state, hasMinimap }: ViewModel, actions: Actions): TemplateResult {
  const isIcicle = state.orientation === "icicle";
  const flip = () => actions.update({ orientation: isIcicle ? "flame" : "icicle" });
  return html`
    ${iconButton("target", "Go to the hottest leaf", actions.goToHottest)}
    ${shown.state.view === "sandwich" ? nothing : iconButton("minimap", hasMinimap ? "Hide the minimap" : "Show the minimap", actions.toggleMinimap)}
    ${iconButton(state.orientation, isIcicle ? "Put the root at the bottom" : "Put the root at the top", flip)}
  `;
}

export function renderViewBar(model: BodyModel, actions: Actions): TemplateResult {
  const { shown, canUndo, canRedo } = model;
  const subject = subjectOf(shown.summary, shown.state.view);
  const { lead = renderCrumbs, sheet } = partsOf(shown);
  const note = searchNote(shown);
  return html`
    <div class="view-bar">
      <nav class="crumbs" aria-label="Level">${lead(model, actions)}</nav>
      ${note ? html`<output class="search-note">${note}</output>` : nothing}
      ${subject === "trace" ? nothing : renderFilters(model, actions)}
      ${subject === "profile" ? renderProfileControls(model, actions) : nothing}
      <div class="tools">
        ${sheet ? nothing : renderGraphControls(model, actions)}
        ${iconButton("undo", "Undo", actions.undo, canUndo)} ${iconButton("redo", "Redo", actions.redo, canRedo)}
        ${subject === "list" ? nothing : iconButton("panel", "Show or hide the side panel", actions.togglePanel)}
      </div>
    </div>
  `;
}
