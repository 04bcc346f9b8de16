import { html, nothing, type TemplateResult } from "lit";
import type { Actions } from "../actions.ts";
import { selectedSpan, subjectOf } from "../views.ts";
import { renderCard } from "./card.ts";
import type { FilterModel } from "./filters.ts";

function renderGuide({ shown: { scene, summary } }: FilterModel): TemplateResult {
  if (scene.trace) {
    return html`
      <h2>Reading the trace</h2>
      <p>A box is a span, and left to right is time. Spans that overlap get rows of their own, with a line to their parent.</p>
      <p><strong>Execution time</strong> gives each moment to the spans that are running with no running child, in equal shares. The <strong>critical path</strong> is what the request waited for.</p>
      <p>Click a span for its details, and double-click to zoom.</p>
    `;
  }
  const [what, those] = summary.traces ? ["an operation in all the traces", "Operations"] : ["a function", "Functions"];
  return html`
    <h2>Reading the graph</h2>
    <p>A box is ${what}, as wide as its share of <strong>${scene.subject}</strong> with all that it calls. Left to right is not time.</p>
    <p>Click a box to inspect it, and double-click to zoom. ${those} with a large <strong>self</strong> value are where the work is done.</p>
  `;
}

function renderSpanChoices(
  { shown: { state, scene } }: FilterModel,
  actions: Actions,
): TemplateResult | typeof nothing {
  const span = selectedSpan(state);
  if (span === undefined) return nothing;
  const isFocus = state.focusSpan === span && Boolean(scene.trace?.focus);
  return html`
    <div class="span-choices">
      <button title="Only this span and what is under it (F)" @click=${() => actions.focusOnSpan(isFocus ? null : span)}>${isFocus ? "End the focus" : "Focus"}</button>
      ${state.view === "time" ? html`<button @click=${() => actions.update({ zoom: { frame: [span] } })}>Zoom</button>` : html`<button @click=${() => actions.showSpan(span)}>Show in the graph</button>`}
    </div>
  `;
}

/** The selection, or with none how to read the picture. */
export function renderInspector(model: FilterModel, actions: Actions): TemplateResult {
  const { workspace, shown, palette } = model;
  const { scene, summary, state } = shown;
  if (!scene.selection) return html`<div class="guide">${renderGuide(model)}</div>`;
  const isFolded = summary.traces && subjectOf(summary, state.view) === "profile";
  return html`
    ${scene.trace ? renderSpanChoices(model, actions) : nothing}
    ${renderCard(scene.selection.card, palette, actions.follow)}
    ${isFolded ? html`<flamelet-examples .workspace=${workspace} .shown=${shown} .actions=${actions}></flamelet-examples>` : nothing}
  `;
}
