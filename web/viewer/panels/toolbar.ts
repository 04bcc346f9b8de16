import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Hit } from "../../engine/replies.ts";
import type { ViewState } from "../../engine/view-state.ts";
import { withoutFolders } from "../../share/exports.ts";
import type { Actions } from "../actions.ts";
import { icon, iconButton, logo } from "../icons.ts";
import { subjectOf, switchedTo, type ViewName, viewsOfAll, viewsOfOneTrace, viewTitles } from "../views.ts";
import type { Shown } from "../workspace.ts";

export interface ToolbarModel {
  shown: Shown;
  /** May be ahead of `shown`, so that controls answer at once. */
  state: ViewState;
  hit: Hit | undefined;
  isDark: boolean;
  isFullScreen: boolean;
  hasMinimap: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

const spanMetricTitles: Record<string, string> = {
  execution: "execution time",
  critical: "critical path",
  spans: "span count",
};

export const chosenValue = (event: Event) => (event.target as HTMLInputElement | HTMLSelectElement).value;

/** A zoom to a bare range would show other frames once they have moved, so it falls back to the frame around it. */
function lastingZoom({ state, shown }: ToolbarModel): ViewState["zoom"] {
  if (!state.zoom || "frame" in state.zoom) return state.zoom;
  const frame = shown.scene.crumbs.at(-1)?.path ?? [];
  return frame.length > 0 ? { frame } : null;
}

export function renderMetricPicker(model: ToolbarModel, actions: Actions): TemplateResult | typeof nothing {
  const { metrics } = model.shown.summary;
  if (model.state.compare?.new.metric) return nothing;
  const chosen = model.state === model.shown.state ? model.shown.scene.subject : model.state.metric;
  return html`
    <select class="metric" aria-label="Metric" title="Metric"
      @change=${(event: Event) => actions.update({ metric: chosenValue(event), zoom: lastingZoom(model) })}>
      ${metrics.map(({ name, total }) => html`<option value=${name} .selected=${live(name === chosen)}>${total ? `${name} · ${total}` : (spanMetricTitles[name] ?? name)}</option>`)}
    </select>
  `;
}

function renderViews({ state, shown: { summary } }: ToolbarModel, actions: Actions): TemplateResult {
  const tab = (view: ViewName, label: string, isChosen: boolean) =>
    html`<button aria-pressed=${isChosen} @click=${() => isChosen || actions.update(switchedTo(summary, state, view))}>${label}</button>`;
  const isOfOne = subjectOf(summary, state.view) === "trace";
  const hasMany = (summary.traces?.count ?? 0) > 1;
  const first = hasMany && !state.compare ? "traces" : "flame";
  return html`
    ${summary.traces ? html`<div class="segments" role="group" aria-label="Scope">${tab("time", "This trace", isOfOne)}${tab(first, hasMany ? `All ${summary.traces.text}` : "Folded", !isOfOne)}</div>` : nothing}
    <div class="segments" role="group" aria-label="View">
      ${(isOfOne ? viewsOfOneTrace : viewsOfAll(summary)).map((view) => tab(view, view === "time" && !isOfOne ? "Time" : viewTitles[view], view === state.view))}
    </div>
  `;
}

function searchResult({ shown, hit }: ToolbarModel): string {
  const { search } = shown.scene;
  if (!search || (subjectOf(shown.summary, shown.state.view) === "list" && !search.fault)) return "";
  if (search.fault) return "Bad pattern";
  if (search.hits === 0) return "No hits";
  return `${hit ? `${hit.ordinal} of ` : ""}${search.count}${search.share ? `, ${search.share}` : ""}`;
}

function renderSearch(model: ToolbarModel, actions: Actions): TemplateResult {
  const { search } = model.shown.scene;
  const subject = subjectOf(model.shown.summary, model.shown.state.view);
  const hasHits = (search?.hits ?? 0) > 0 && subject !== "list";
  const placeholder = { profile: "Search, or /regex/", trace: "Name, id or key=value", list: "Search" }[subject];
  return html`
    <div class="search-box" role="search">
      ${icon("search")}
      <input type="text" aria-label="Search" placeholder=${placeholder} spellcheck="false" autocomplete="off"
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
  const { name, traces } = model.shown.summary;
  return html`
    <div class="toolbar ${traces ? "for-spans" : ""}">
      <button class="icon-button home" title="Close this file" aria-label="Close this file" @click=${actions.close}>${logo}</button>
      <button class="file" title=${`${name}\nOpen another file`} @click=${actions.pickFiles}><span>${withoutFolders(name)}</span>${icon("open")}</button>
      ${traces ? nothing : renderMetricPicker(model, actions)} ${renderViews(model, actions)} ${renderSearch(model, actions)}
      <button title="Choose the files of a base to compare this with" @click=${actions.pickBaseFiles}>Compare</button>
      <button title="Save a report, or export" @click=${actions.showShare}>Share</button>
      <div class="tools">
        ${renderThemeButton(model.isDark, actions)} ${iconButton("help", "Help", actions.showHelp)}
        ${document.fullscreenEnabled ? iconButton(model.isFullScreen ? "shrink" : "expand", model.isFullScreen ? "Leave full screen" : "Full screen", actions.toggleFullScreen) : nothing}
        ${iconButton("panel", "Show or hide the side panel", actions.togglePanel)}
      </div>
    </div>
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
  if (model.shown.scene.trace || model.state.view === "time") return nothing;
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
  const { view } = model.shown.state;
  const isIcicle = model.state.orientation === "icicle";
  const flip = () => actions.update({ orientation: isIcicle ? "flame" : "icicle" });
  return html`
    <div class="graph-bar">
      ${renderCrumbs(model, actions)}
      <button class="quiet how" @click=${actions.showHelp}>How to read this</button>
      ${model.shown.scene.trace || view === "sandwich" || view === "time" ? nothing : html`<button class="quiet toggle" title="Leaves as roots" aria-pressed=${model.state.inverted} @click=${actions.invert}>Invert</button>`}
      ${renderOrderPicker(model, actions)}
      ${view === "waterfall" || view === "sandwich" ? nothing : iconButton("minimap", model.hasMinimap ? "Hide the minimap" : "Show the minimap", actions.toggleMinimap)}
      ${view === "waterfall" ? nothing : iconButton(model.state.orientation, isIcicle ? "Put the root at the bottom" : "Put the root at the top", flip)}
      ${iconButton("undo", "Undo", actions.undo, model.canUndo)} ${iconButton("redo", "Redo", actions.redo, model.canRedo)}
    </div>
  `;
}
