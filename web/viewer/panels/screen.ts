import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Actions } from "../actions.ts";
import { renderTraceBar } from "../traces/trace-bar.ts";
import { hasTimeline, subjectOf } from "../views.ts";
import { type BodyModel, renderBody } from "./body.ts";
import { spokenCard } from "./card.ts";
import { renderCompareBar, renderFilterBar } from "./filters.ts";
import { renderCover, renderFacts, renderWarnings } from "./messages.ts";
import { renderToolbar } from "./toolbar.ts";

function renderBars(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, state } = model;
  const subject = subjectOf(shown.summary, shown.state.view);
  return html`
    ${shown.summary.cover?.title ? nothing : html`<h1 class="spoken">${shown.summary.name}</h1>`}
    ${renderToolbar(model, actions)} ${renderCover(shown.summary)}
    ${subject === "trace" ? renderTraceBar(shown, state, actions) : renderFilterBar(model, actions)}
    ${state.compare && subject === "profile" ? renderCompareBar(model, state.compare, actions) : nothing}
    ${hasTimeline(shown.summary, shown.state) ? html`<flamelet-timeline .workspace=${workspace} .shown=${shown}></flamelet-timeline>` : nothing}
    ${keyed(shown.summary, html`<flamelet-share .workspace=${workspace} .shown=${shown}></flamelet-share>`)}
  `;
}

/** All that is shown of an open file. */
export function renderScreen(model: BodyModel, actions: Actions): TemplateResult {
  const { shown, graphOnly } = model;
  const { notice, search, rows, facts, selection } = shown.scene;
  const subject = subjectOf(shown.summary, shown.state.view);
  const footer = [{ label: "Format", text: shown.summary.format }, ...(subject === "profile" ? facts : [])];
  // Warnings stay, however bare the viewer: a picture of part of a file must not pass for the whole.
  return html`
    ${graphOnly ? nothing : renderBars(model, actions)} ${renderWarnings(shown.summary)}
    ${search?.fault ? html`<p class="notice" role="alert">The pattern is not valid: ${search.fault}</p>` : nothing}
    ${notice && rows > 0 && subject !== "list" ? html`<p class="notice">${notice}</p>` : nothing}
    ${renderBody(model, actions)} ${graphOnly || subject === "list" ? nothing : renderFacts(footer)}
    <p class="spoken" aria-live="polite" aria-atomic="true">${selection ? spokenCard(selection.card) : ""}</p>
  `;
}
