import { html, nothing, type TemplateResult } from "lit";
import type { Actions } from "../actions.ts";
import { selectedSpan, subjectOf } from "../views.ts";
import { renderCard } from "./card.ts";
import type { FilterModel } from "./filters.ts";
import { renderGuide } from "./guide.ts";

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
  if (!scene.selection) return html`<div class="guide"><h2>How to read this</h2>${renderGuide(shown)}</div>`;
  const isFolded = summary.traces && subjectOf(summary, state.view) === "profile";
  return html`
    ${scene.trace ? renderSpanChoices(model, actions) : nothing}
    ${renderCard(scene.selection.card, palette, actions.follow)}
    ${isFolded ? html`<flamelet-examples .workspace=${workspace} .shown=${shown} .actions=${actions}></flamelet-examples>` : nothing}
  `;
}
