import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Actions } from "../common/actions.ts";
import { spokenCard } from "../common/card.ts";
import { iconButton } from "../common/icons.ts";
import { hasTimeline, subjectOf } from "../common/views.ts";
import { type BodyModel, renderBody } from "./body.ts";
import { renderCompareBar, renderFilterBar } from "./filters.ts";
import { renderCover, renderFacts, renderWarnings } from "./messages.ts";
import { renderToolbar } from "./toolbar.ts";
import { renderTraceBar } from "./trace-bar.ts";

function renderBars(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, state } = model;
  const subject = subjectOf(shown.summary, shown.state.view);
  return html`
    ${shown.summary.header?.title ? nothing : html`<h1 class="spoken">${shown.summary.name}</h1>`}
    ${renderToolbar(model, actions)} ${renderCover(shown.summary)}
    ${subject === "trace" ? renderTraceBar(shown, state, actions) : renderFilterBar(model, actions)}
    ${state.compare && subject === "profile" ? renderCompareBar(model, state.compare, actions) : nothing}
    ${shown.summary.isSeries && subject === "profile" ? html`<flamelet-series .workspace=${workspace} .shown=${shown} .palette=${model.palette}></flamelet-series>` : nothing}
    ${hasTimeline(shown.summary, shown.state) ? html`<flamelet-timeline .workspace=${workspace} .shown=${shown}></flamelet-timeline>` : nothing}
    ${keyed(shown.summary, html`<flamelet-share .workspace=${workspace} .shown=${shown} .shelf=${model.shelf}></flamelet-share>`)}
  `;
}

/** All that is shown of an open file. */
export function renderScreen(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, graphOnly } = model;
  const { notice, search, rows, facts, selection } = shown.pane;
  const subject = subjectOf(shown.summary, shown.state.view);
  const footer = [{ label: "Format", text: shown.summary.format }, ...(subject === "profile" ? facts : [])];
  // Warnings show even in graph-only mode, so that part of a file cannot be mistaken for the whole.
  return html`
    ${graphOnly ? nothing : renderBars(model, actions)} ${renderWarnings(shown.summary)}
    ${workspace.notice ? html`<p class="notice of-drop" role="status">${workspace.notice} ${iconButton("close", "Dismiss", () => workspace.setNotice(undefined))}</p>` : nothing}
    ${search?.fault ? html`<p class="notice" role="alert">The pattern is not valid: ${search.fault}</p>` : nothing}
    ${notice && rows > 0 && subject !== "list" ? html`<p class="notice">${notice}</p>` : nothing}
    ${renderBody(model, actions)} ${graphOnly || subject === "list" ? nothing : renderFacts(footer)}
    <p class="spoken" aria-live="polite" aria-atomic="true">${selection ? spokenCard(selection.card) : ""}</p>
  `;
}
