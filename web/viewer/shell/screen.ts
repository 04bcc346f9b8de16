import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { originColors } from "../../colors/palette.ts";
import type { Actions } from "../common/actions.ts";
import { renderLegend, spokenCard } from "../common/card.ts";
import { iconButton } from "../common/icons.ts";
import { hasColoring, hasTimeline, subjectOf } from "../common/views.ts";
import { type BodyModel, renderBody } from "./body.ts";
import { renderCompareBar } from "./compare-bar.ts";
import { renderCover, renderFacts, renderWarnings } from "./messages.ts";
import { renderThemeButton, renderToolbar } from "./toolbar.ts";
import { renderTraceBar } from "./trace-bar.ts";
import { renderViewBar } from "./view-bar.ts";

function renderBars(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, state } = model;
  const subject = subjectOf(shown.summary, shown.state.view);
  return html`
    ${shown.summary.header?.title ? nothing : html`<h1 class="spoken">${shown.summary.name}</h1>`}
    ${renderToolbar(model, actions)} ${renderCover(shown.summary)}
    ${subject === "trace" ? renderTraceBar(shown, state, actions) : nothing}
    ${state.compare && subject === "profile" ? renderCompareBar(model, state.compare, actions) : nothing}
    ${shown.summary.isSeries && subject === "profile" ? html`<flamelet-series .workspace=${workspace} .shown=${shown} .palette=${model.palette}></flamelet-series>` : nothing}
    ${hasTimeline(shown.summary, shown.state) ? html`<flamelet-timeline .workspace=${workspace} .shown=${shown} .palette=${model.palette}></flamelet-timeline>` : nothing}
    ${keyed(shown.summary, html`<flamelet-share .workspace=${workspace} .shown=${shown} .shelf=${model.shelf} .linkBase=${model.linkBase}></flamelet-share>`)}
  `;
}

function renderFooter(model: BodyModel, actions: Actions): TemplateResult {
  const { shown, palette, isDark, isFullScreen } = model;
  const { summary, state, pane } = shown;
  const isProfile = subjectOf(summary, state.view) === "profile";
  const hasOrigins = hasColoring(summary, state) && state.color === "origin";
  return html`
    <div class="footer">
      ${renderFacts([{ label: "Format", text: summary.format }, ...(isProfile ? pane.facts : [])])}
      ${isProfile && hasOrigins ? renderLegend(originColors, palette) : nothing}
      <button class="quiet how" @click=${actions.showHelp}>How to read this</button>
      <div class="tools">
        ${iconButton("help", "Help", actions.showHelp)} ${renderThemeButton(isDark, actions)}
        ${document.fullscreenEnabled ? iconButton(isFullScreen ? "shrink" : "expand", isFullScreen ? "Leave full screen" : "Full screen", actions.toggleFullScreen) : nothing}
      </div>
    </div>
  `;
}

/** All that is shown of an open file. */
export function renderScreen(model: BodyModel, actions: Actions): TemplateResult {
  const { shown, graphOnly } = model;
  const { notice, search, rows, selection } = shown.pane;
  const subject = subjectOf(shown.summary, shown.state.view);
  // Warnings show even in graph-only mode, so that part of a file cannot be mistaken for the whole.
  return html`
    ${graphOnly ? nothing : renderBars(model, actions)} ${renderWarnings(shown.summary)}
    ${search?.fault ? html`<p class="notice" role="alert">The pattern is not valid: ${search.fault}</p>` : nothing}
    ${notice && rows > 0 && subject !== "list" ? html`<p class="notice">${notice}</p>` : nothing}
    ${graphOnly ? nothing : renderViewBar(model, actions)} ${renderBody(model, actions)}
    ${graphOnly ? nothing : renderFooter(model, actions)}
    <p class="spoken" aria-live="polite" aria-atomic="true">${selection ? spokenCard(selection.card) : ""}</p>
  `;
}
