import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Hit, SearchInfo, ViewKind } from "../../core/types.ts";
import { titleOfFiles } from "../../share/titles.ts";
import type { Actions } from "../common/actions.ts";
import { chosenValue } from "../common/controls.ts";
import { icon, iconButton, logo } from "../common/icons.ts";
import type { ViewModel } from "../common/view-parts.ts";
import { subjectOf, titleOf, viewsOffered } from "../common/views.ts";
import type { RenderedState } from "../common/workspace.ts";
import { lastingZoom } from "../graph/crumbs.ts";

export interface ToolbarModel extends ViewModel {
  hit: Hit | undefined;
  isDark: boolean;
  isFullScreen: boolean;
}

const spanMetricTitles: Record<string, string> = {
  execution: "execution time",
  critical: "critical path",
  spans: "span count",
};

export function renderMetricPicker(model: ViewModel, actions: Actions): TemplateResult | typeof nothing {
  const metrics = model.shown.metrics ?? model.shown.summary.metrics;
  if (model.state.compare?.new.metric) return nothing;
  const chosen = model.state === model.shown.state ? model.shown.pane.subject : model.state.metric;
  return html`
    <select class="metric" aria-label="Metric" title="What the widths measure"
      @change=${(event: Event) => actions.update({ metric: chosenValue(event), zoom: lastingZoom(model) })}>
      ${metrics.map(({ name, total }) => html`<option value=${name} .selected=${live(name === chosen)}>${total ? `${name} · ${total}` : (spanMetricTitles[name] ?? name)}</option>`)}
    </select>
  `;
}

function renderViews({ state, shown: { summary } }: ToolbarModel, actions: Actions): TemplateResult {
  const tab = (view: ViewKind, label: string, isChosen: boolean) =>
    html`<button aria-pressed=${isChosen} @click=${() => isChosen || actions.showView(view)}>${label}</button>`;
  const hasMany = (summary.traces?.count ?? 0) > 1;
  const all = hasMany ? `All ${summary.traces?.text}` : "Aggregated";
  // The lists and the aggregate are both of all traces, but a profile has a scope of its own.
  const scopeOf = (view: ViewKind) =>
    subjectOf(summary, view) === "profile" && !summary.hasProfile ? "list" : subjectOf(summary, view);
  const scope = scopeOf(state.view);
  const tabs = viewsOffered(summary).filter((view) => scopeOf(view) === scope);
  const first = summary.hasProfile || (hasMany && !state.compare) ? "traces" : "flame";
  const scopes = [
    tab("time", "This trace", scope === "trace"),
    hasMany || !summary.hasProfile || scope === "list" ? tab(first, all, scope === "list") : nothing,
    summary.hasProfile ? tab("flame", "Profile", scope === "profile") : nothing,
  ];
  return html`
    ${summary.traces ? html`<div class="segments" role="group" aria-label="Scope">${scopes}</div>` : nothing}
    <div class="segments" role="group" aria-label="View">
      ${tabs.map((view) => tab(view, titleOf(summary, view), view === state.view))}
    </div>
  `;
}

/** Null where the view's own rows say what was found. */
function searchShown({ summary, state, panes, pane }: RenderedState): SearchInfo | null {
  // Side by side, only the base may have hits.
  const { search } = panes.find((one) => one.search?.hits) ?? pane;
  return subjectOf(summary, state.view) === "list" && !search?.fault ? null : search;
}

function searchResult({ shown, hit }: ToolbarModel): string {
  const search = searchShown(shown);
  if (!search) return "";
  if (search.fault) return "Bad pattern";
  if (search.hits === 0) return "No hits";
  return `${hit ? `${hit.ordinal} of ` : ""}${search.count}${search.share && !shown.scaleLine ? `, ${search.share}` : ""}`;
}

/** What the search box has no room for: the shares of two sides, and hits that are out of the picture. */
export function searchNote(shown: RenderedState): string {
  const search = searchShown(shown);
  const parts = [shown.scaleLine && search?.hits ? search.share : "", search?.elsewhere].filter(Boolean);
  return parts.length > 0 ? `Search: ${parts.join("; ")}` : "";
}

function renderSearch(model: ToolbarModel, actions: Actions): TemplateResult {
  const { search } = model.shown.pane;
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
      ${model.state.search ? iconButton("close", "Clear the search", () => actions.update({ search: "" })) : nothing}
    </div>
  `;
}

export function renderThemeButton(isDark: boolean, actions: Actions): TemplateResult {
  return iconButton(isDark ? "sun" : "moon", isDark ? "Light theme" : "Dark theme", actions.toggleTheme);
}

export function renderToolbar(model: ToolbarModel, actions: Actions): TemplateResult {
  const { name, traces } = model.shown.summary;
  return html`
    <div class="toolbar">
      <button class="icon-button home" title="Close this file" aria-label="Close this file" @click=${actions.close}>${logo}</button>
      <button class="file" title=${`${name}\nOpen another file`} @click=${actions.pickFiles}><span>${titleOfFiles(model.shown.summary)}</span>${icon("open")}</button>
      ${traces || model.state.compare ? nothing : renderMetricPicker(model, actions)} ${renderViews(model, actions)}
      <div class="commands">
      ${renderSearch(model, actions)}
      <div class="joined">
        <button title="Choose the files of a base to compare this with" @click=${actions.pickBaseFiles}>Compare</button>
        <button title="Choose a folder as the base" aria-label="Choose a folder as the base" @click=${actions.pickBaseFolder}>${icon("open")}</button>
      </div>
      <button title="Save a report, or export" @click=${actions.showShare}>Share</button>
      </div>
    </div>
  `;
}
