import { html, nothing, type TemplateResult } from "lit";
import type { Finding } from "../../engine/replies.ts";
import type { Actions } from "../actions.ts";
import { renderSheet } from "../traces/sheets.ts";
import { subjectOf } from "../views.ts";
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
  isNarrow: boolean;
  graphOnly: boolean;
  pointedGroup: number | undefined;
  linkedGroup: number | undefined;
  on: {
    painted(event: CustomEvent): void;
    point(group: number | undefined): void;
    hover(group: number | undefined): void;
    tab(tab: PanelTab): void;
    evidence(finding: Finding): void;
  };
}

function renderPane(model: BodyModel, pane: 0 | 1, title: string, actions: Actions): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const scene = shown.scenes[pane];
  return html`
    <div class="pane" data-pane=${pane}>
      ${title ? html`<h2>${title}</h2>` : nothing}
      <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${palette} .pane=${pane} .hasMinimap=${model.hasMinimap}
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

function renderSidePanel(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const { trace } = shown.scene;
  const hasTable = !trace && shown.state.view !== "table";
  const tab = (id: PanelTab, label: string) =>
    html`<button aria-pressed=${model.tab === id} @click=${() => on.tab(id)}>${label}</button>`;
  const isFindings = model.tab === "findings";
  return html`
    <aside class=${hasTable ? "with-table" : ""}>
      ${
        trace && model.hasPainted
          ? html`<details class="services-fold" ?open=${!model.isNarrow}><summary>Services <span>execution time</span></summary>
              <flamelet-service-list .workspace=${workspace} .shown=${shown} .palette=${palette}></flamelet-service-list></details>`
          : nothing
      }
      <div class="segments">${tab("findings", shown.scaleLine ? "Regressions" : "Findings")}${tab("selection", trace ? "Span" : "Selection")}</div>
      <section class="inspector" aria-label=${isFindings ? "Findings" : "Selection"} tabindex="0">
        ${
          isFindings && model.hasPainted
            ? html`<flamelet-findings .workspace=${workspace} .shown=${shown} @evidence=${({ detail }: CustomEvent) => on.evidence(detail)}></flamelet-findings>`
            : nothing
        }
        ${isFindings ? nothing : renderInspector(model, actions)}
      </section>
      ${hasTable && model.hasPainted ? renderTable(model, true) : nothing}
    </aside>
  `;
}

export function renderBody(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown } = model;
  const { view } = shown.state;
  const isTable = view === "table" || view === "tree";
  const subject = subjectOf(shown.summary, view);
  const isCovered = subject === "profile" ? isTable || view === "labels" : view !== "time";
  return html`
    <div class="body">
      <div class="centre">
        <div class="graph-area" ?inert=${isCovered}>${model.graphOnly ? nothing : renderGraphBar(model, actions)} ${renderPanes(model, actions)}</div>
        ${isTable ? renderTable(model, false) : nothing}
        ${view === "labels" ? html`<flamelet-labels .workspace=${workspace} .shown=${shown}></flamelet-labels>` : nothing}
        ${subject === "profile" ? nothing : renderSheet(model, actions)}
      </div>
      ${model.tab && subject !== "list" ? renderSidePanel(model, actions) : nothing}
    </div>
  `;
}
