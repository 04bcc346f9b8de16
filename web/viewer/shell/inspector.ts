import { html, nothing, type TemplateResult } from "lit";
import { save } from "../../share/save.ts";
import type { Actions } from "../common/actions.ts";
import { renderCard } from "../common/card.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { selectedSpan, subjectOf } from "../common/views.ts";
import type { DockModel } from "./dock.ts";
import { renderGuide } from "./guide.ts";

function renderSpanChoices({ shown: { state, pane } }: ViewModel, actions: Actions): TemplateResult | typeof nothing {
  const span = selectedSpan(state);
  if (span === undefined) return nothing;
  const isFocus = state.focusSpan === span && Boolean(pane.trace?.focus);
  return html`
    <div class="span-choices">
      <button title="Only this span and what is under it (F)" @click=${() => actions.focusOnSpan(isFocus ? null : span)}>${isFocus ? "End the focus" : "Focus"}</button>
      ${state.view === "time" ? html`<button @click=${() => actions.update({ zoom: { frame: [span] } })}>Zoom</button>` : html`<button @click=${() => actions.showSpan(span)}>Show in the graph</button>`}
    </div>
  `;
}

/** The card of the selection, or the guide if nothing is selected. */
export function renderInspector(model: DockModel, actions: Actions): TemplateResult {
  const { workspace, shown, palette } = model;
  const { pane, summary, state } = shown;
  if (!pane.selection) return html`<div class="guide"><h2>How to read this</h2>${renderGuide(shown)}</div>`;
  const hasSpans = (summary.isLinked || !summary.hasProfile) && subjectOf(summary, state.view) === "profile";
  async function saveWholeText(index: number, name: string): Promise<void> {
    const text = await workspace.ask("wholeText", index);
    if (text) save(text, `${name.slice(0, 100) || "details"}.txt`);
  }
  return html`
    ${pane.trace ? renderSpanChoices(model, actions) : nothing}
    ${renderCard(pane.selection.card, palette, { follow: actions.follow, saveWholeText })}
    ${model.showsSource === false ? html`<div class="span-choices"><button @click=${actions.toggleSource}>Show the source</button></div>` : nothing}
    ${hasSpans ? html`<flamelet-examples .workspace=${workspace} .shown=${shown} .actions=${actions}></flamelet-examples>` : nothing}
  `;
}
