import { html, nothing, type TemplateResult } from "lit";
import type { ViewState } from "../../engine/view-state.ts";
import type { Actions } from "../actions.ts";
import type { FilterModel } from "./filters.ts";
import { renderInspector } from "./inspector.ts";
import { renderGraphBar, type ToolbarModel } from "./toolbar.ts";

export type PanelTab = "findings" | "selection";

/** The graphs and tables, with the side panel. */
export interface BodyModel extends FilterModel, ToolbarModel {
  /** Undefined while the side panel is folded away. */
  tab: PanelTab | undefined;
  /** The panels wait for the graph, so as not to delay it. */
  hasPainted: boolean;
  pointedGroup: number | undefined;
  linkedGroup: number | undefined;
  on: {
    painted(event: CustomEvent): void;
    point(group: number | undefined): void;
    hover(group: number | undefined): void;
    tab(tab: PanelTab): void;
    evidence(change: Partial<ViewState>): void;
  };
}

function renderPane(model: BodyModel, pane: 0 | 1, title: string, actions: Actions): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const scene = shown.scenes[pane];
  return html`
    <div class="pane" data-pane=${pane}>
      ${title ? html`<h2>${title}</h2>` : nothing}
      <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${palette} .pane=${pane}
        .pointedGroup=${model.pointedGroup} .linkedGroup=${model.linkedGroup} @painted=${on.painted}
        @hover=${({ detail }: CustomEvent) => on.hover(shown.scenes.length > 1 ? detail : undefined)}
        @menu=${({ detail }: CustomEvent) => actions.showMenu(detail)}></flamelet-graph>
      ${scene?.rows === 0 ? html`<p class="nothing">${scene.notice}</p>` : nothing}
    </div>
  `;
}

function renderPanes(model: BodyModel, actions: Actions): TemplateResult {
  const hasTwo = model.shown.scenes.length > 1;
  const isSandwich = hasTwo && model.shown.state.view === "sandwich";
  const [second, first] = isSandwich ? ["Callers", "Callees"] : ["Base", "New"];
  return html`
    <div class="panes ${isSandwich ? "sandwich" : ""}">
      ${hasTwo ? renderPane(model, 1, second, actions) : nothing} ${renderPane(model, 0, hasTwo ? first : "", actions)}
    </div>
  `;
}

function renderTable({ workspace, shown, palette, on }: BodyModel, isCompact: boolean): TemplateResult {
  return html`<flamelet-table .workspace=${workspace} .shown=${shown} .palette=${palette} ?compact=${isCompact}
    @point=${({ detail }: CustomEvent) => on.point(isCompact ? detail : undefined)}></flamelet-table>`;
}

function renderSidePanel(model: BodyModel, hasTable: boolean): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const tab = (id: PanelTab, label: string) =>
    html`<button aria-pressed=${model.tab === id} @click=${() => on.tab(id)}>${label}</button>`;
  const isFindings = model.tab === "findings";
  return html`
    <aside class="${shown.summary.traces ? "for-traces" : ""} ${hasTable ? "with-table" : ""}">
      ${shown.summary.traces ? nothing : html`<div class="segments">${tab("findings", shown.state.compare ? "Regressions" : "Findings")}${tab("selection", "Selection")}</div>`}
      <section class="inspector" aria-label=${isFindings ? "Findings" : "Selection"} aria-live="polite">
        ${
          isFindings && model.hasPainted
            ? html`<flamelet-findings .workspace=${workspace} .shown=${shown} @evidence=${({ detail }: CustomEvent) => on.evidence(detail)}></flamelet-findings>`
            : nothing
        }
        ${isFindings ? nothing : renderInspector(shown, palette)}
      </section>
      ${hasTable && model.hasPainted ? renderTable(model, true) : nothing}
    </aside>
  `;
}

export function renderBody(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown } = model;
  const { view } = shown.state;
  const isTable = view === "table" || view === "tree";
  return html`
    <div class="body">
      <div class="centre">
        <div class="graph-area" ?inert=${isTable || view === "labels"}>${renderGraphBar(model, actions)} ${renderPanes(model, actions)}</div>
        ${isTable ? renderTable(model, false) : nothing}
        ${view === "labels" ? html`<flamelet-labels .workspace=${workspace} .shown=${shown}></flamelet-labels>` : nothing}
      </div>
      ${model.tab ? renderSidePanel(model, view !== "table") : nothing}
    </div>
  `;
}
