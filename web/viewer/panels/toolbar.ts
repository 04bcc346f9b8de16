import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Hit } from "../../engine/replies.ts";
import type { ViewState } from "../../engine/view-state.ts";
import type { Actions } from "../actions.ts";
import { icon, iconButton, logo } from "../icons.ts";
import type { Shown } from "../workspace.ts";

export interface ToolbarModel {
  shown: Shown;
  /** May be ahead of `shown`, so that controls answer at once. */
  state: ViewState;
  hit: Hit | undefined;
  isDark: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export const chosenValue = (event: Event) => (event.target as HTMLInputElement | HTMLSelectElement).value;

/** A zoom to a bare range would show other frames once they have moved, so it falls back to the frame around it. */
function lastingZoom({ state, shown }: ToolbarModel): ViewState["zoom"] {
  if (!state.zoom || "frame" in state.zoom) return state.zoom;
  const frame = shown.scene.crumbs.at(-1)?.path ?? [];
  return frame.length > 0 ? { frame } : null;
}

function renderMetricPicker(model: ToolbarModel, actions: Actions): TemplateResult | typeof nothing {
  const { metrics } = model.shown.summary;
  if (!metrics || model.state.compare?.new.metric) return nothing;
  const chosen = model.state === model.shown.state ? model.shown.scene.subject : model.state.metric;
  return html`
    <select class="metric" aria-label="Metric" title="Metric"
      @change=${(event: Event) => actions.update({ metric: chosenValue(event), zoom: lastingZoom(model) })}>
      ${metrics.map(({ name, total }) => html`<option value=${name} .selected=${live(name === chosen)}>${name} · ${total}</option>`)}
    </select>
  `;
}

function renderViews({ state, shown }: ToolbarModel, actions: Actions): TemplateResult {
  const { traces, hasLabels } = shown.summary;
  const tab = (view: ViewState["view"], label: string) =>
    html`<button aria-pressed=${state.view === view} @click=${() => actions.update({ view, ...(view === "sandwich" && { zoom: null }) })}>${label}</button>`;
  return html`<div class="segments" role="group" aria-label="View">${
    traces
      ? [tab("flame", "Timeline"), tab("table", traces)]
      : [
          tab("flame", "Flame"),
          tab("sandwich", "Sandwich"),
          tab("table", "Table"),
          tab("tree", "Tree"),
          hasLabels ? tab("labels", "Labels") : nothing,
        ]
  }</div>`;
}

function searchResult({ shown, hit }: ToolbarModel): string {
  const { search } = shown.scene;
  if (!search) return "";
  if (search.fault) return "Bad pattern";
  if (search.hits === 0) return "No hits";
  return `${hit ? `${hit.ordinal} of ` : ""}${search.count}${search.share ? `, ${search.share}` : ""}`;
}

function renderSearch(model: ToolbarModel, actions: Actions): TemplateResult {
  const { search } = model.shown.scene;
  const hasHits = (search?.hits ?? 0) > 0;
  return html`
    <div class="search-box" role="search">
      ${icon("search")}
      <input type="text" aria-label="Search" placeholder="Search, or /regex/" spellcheck="false" autocomplete="off"
        aria-invalid=${Boolean(search?.fault)} .value=${live(model.state.search)}
        @input=${(event: Event) => actions.update({ search: chosenValue(event) }, "search")} />
      <output>${searchResult(model)}</output>
      ${
        hasHits
          ? html`${iconButton("up", "Previous hit", () => actions.stepThroughHits(-1))}${iconButton("down", "Next hit", () => actions.stepThroughHits(1))}`
          : nothing
      }
      ${search ? iconButton("close", "Clear the search", () => actions.update({ search: "" })) : nothing}
    </div>
  `;
}

export function renderThemeButton(isDark: boolean, actions: Actions): TemplateResult {
  return iconButton(isDark ? "sun" : "moon", isDark ? "Light theme" : "Dark theme", actions.toggleTheme);
}

export function renderToolbar(model: ToolbarModel, actions: Actions): TemplateResult {
  const { name } = model.shown.summary;
  return html`
    <header class="toolbar">
      <button class="icon-button home" title="Close this file" aria-label="Close this file" @click=${actions.close}>${logo}</button>
      <button class="file" title="Open another file" @click=${actions.pickFiles}><span>${name}</span>${icon("open")}</button>
      ${renderMetricPicker(model, actions)} ${renderViews(model, actions)} ${renderSearch(model, actions)}
      ${model.shown.summary.traces ? nothing : html`<button title="Choose the files of a base to compare this with" @click=${actions.pickBaseFiles}>Compare</button>`}
      <div class="tools">
        ${renderThemeButton(model.isDark, actions)} ${iconButton("help", "Keys and gestures", actions.showHelp)}
        ${iconButton("panel", "Show or hide the side panel", actions.togglePanel)}
      </div>
    </header>
  `;
}

function renderCrumbs({ shown, state }: ToolbarModel, actions: Actions): TemplateResult {
  const { crumbs, hasMoreCrumbs } = shown.scene;
  const isAtCrumb = !state.zoom || "frame" in state.zoom;
  return html`
    <nav class="crumbs" aria-label="Zoom">
      ${crumbs.map(
        ({ name, briefName, path }, index) => html`
          ${index === 1 && hasMoreCrumbs ? html`<span class="gap">…</span>` : nothing}
          <button title=${name} aria-current=${isAtCrumb && index === crumbs.length - 1}
            @click=${() => actions.update({ zoom: path.length > 0 ? { frame: path } : null })}>${briefName}</button>
        `,
      )}
      ${isAtCrumb ? nothing : html`<span class="gap">part</span>`}
    </nav>
  `;
}

function renderOrderPicker(model: ToolbarModel, actions: Actions): TemplateResult | typeof nothing {
  if (model.shown.summary.traces) return nothing;
  const option = (order: ViewState["order"], label: string) =>
    html`<option value=${order} .selected=${live(model.state.order === order)}>${label}</option>`;
  return html`
    <select class="quiet" aria-label="Order" title="Order of frames, from left to right"
      @change=${(event: Event) => actions.update({ order: chosenValue(event) as ViewState["order"], zoom: lastingZoom(model) })}>
      ${option("left-heavy", "Left-heavy")}${option("alphabetical", "Alphabetical")}
    </select>
  `;
}

export function renderGraphBar(model: ToolbarModel, actions: Actions): TemplateResult {
  const isIcicle = model.state.orientation === "icicle";
  const flip = () => actions.update({ orientation: isIcicle ? "flame" : "icicle" });
  return html`
    <div class="graph-bar">
      ${renderCrumbs(model, actions)}
      ${model.shown.summary.traces || model.state.view === "sandwich" ? nothing : html`<button class="quiet toggle" title="Leaves as roots" aria-pressed=${model.state.inverted} @click=${actions.invert}>Invert</button>`}
      ${renderOrderPicker(model, actions)}
      ${iconButton(model.state.orientation, isIcicle ? "Put the root at the bottom" : "Put the root at the top", flip)}
      ${iconButton("undo", "Undo", actions.undo, model.canUndo)} ${iconButton("redo", "Redo", actions.redo, model.canRedo)}
    </div>
  `;
}
