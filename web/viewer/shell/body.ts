import { html, nothing, type TemplateResult } from "lit";
import type { Finding } from "../../core/types.ts";
import type { Actions } from "../common/actions.ts";
import { renderSplitter } from "../common/splitter.ts";
import { subjectOf } from "../common/views.ts";
import { type DockModel, renderDock } from "./dock.ts";
import { partsOf } from "./guide.ts";
import { renderInspector } from "./inspector.ts";
import type { ToolbarModel } from "./toolbar.ts";

export type PanelTab = "findings" | "selection";

/** The graphs and tables, with the side panel. */
export interface BodyModel extends ToolbarModel, DockModel {
  /** Undefined while the side panel is folded away. */
  tab: PanelTab | undefined;
  /** The panels wait for the graph, so as not to delay it. */
  hasPainted: boolean;
  isNarrow: boolean;
  graphOnly: boolean;
  linkBase: string | undefined;
  /** Where in the window the menu or the options were last opened. */
  menuAt: { x: number; y: number };
  pointedGroup: number | undefined;
  linkedGroup: number | undefined;
  on: {
    painted(event: CustomEvent): void;
    point(group: number | undefined): void;
    hover(group: number | undefined): void;
    tab(tab: PanelTab): void;
    evidence(finding: Finding): void;
    line(finding: Finding): void;
  };
}

function renderPane(model: BodyModel, index: 0 | 1, title: string, actions: Actions): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const pane = shown.panes[index];
  return html`
    <div class="pane" data-pane=${index}>
      ${title ? html`<h2>${title}</h2>` : nothing}
      <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${palette} .paneIndex=${index} .hasMinimap=${model.hasMinimap}
        .pointedGroup=${model.pointedGroup} .linkedGroup=${model.linkedGroup} @painted=${on.painted}
        @hover=${({ detail }: CustomEvent) => on.hover(shown.panes.length > 1 && !shown.spanProfile ? detail : undefined)}
        @menu=${({ detail }: CustomEvent) => actions.showMenu(detail)}></flamelet-graph>
      ${pane?.rows === 0 ? html`<p class="nothing">${pane.notice}</p>` : nothing}
    </div>
  `;
}

function renderPanes(model: BodyModel, actions: Actions): TemplateResult {
  const hasTwo = model.shown.panes.length > 1 && !model.shown.spanProfile;
  const isSandwich = hasTwo && model.shown.state.view === "sandwich";
  const [second, first] = isSandwich ? ["Callers", "Callees"] : ["Base", "New"];
  return html`
    <div class="panes ${isSandwich ? "sandwich" : ""}">
      ${hasTwo ? renderPane(model, 1, second, actions) : nothing} ${renderPane(model, 0, hasTwo ? first : "", actions)}
    </div>
  `;
}

function renderSideTable({ workspace, shown, palette, on }: BodyModel): TemplateResult {
  return html`<flamelet-table .workspace=${workspace} .shown=${shown} .palette=${palette} compact
    @point=${({ detail }: CustomEvent) => on.point(detail)}></flamelet-table>`;
}

function renderSidePanel(model: BodyModel, actions: Actions): TemplateResult {
  const { workspace, shown, palette, on } = model;
  const { trace } = shown.pane;
  const hasTable = !trace && shown.state.view !== "table";
  const tab = (id: PanelTab, label: string) =>
    html`<button aria-pressed=${model.tab === id} @click=${() => on.tab(id)}>${label}</button>`;
  const isFindings = model.tab === "findings";
  return html`
    <aside class=${hasTable ? "with-table" : ""}>
      ${model.isNarrow ? renderSplitter(workspace, "panelHeight", "bottom", "Height of the side panel") : renderSplitter(workspace, "panelWidth", "right", "Width of the side panel")}
      ${
        trace && model.hasPainted
          ? html`<details class="services-fold" ?open=${!model.isNarrow}><summary>Services <span>execution time</span></summary>
              <flamelet-service-list .workspace=${workspace} .shown=${shown} .palette=${palette}></flamelet-service-list></details>`
          : nothing
      }
      <div class="segments">${tab("findings", shown.scaleLine ? "Regressions" : "Findings")}${tab("selection", trace ? "Span" : "Selection")}</div>
      <div class="above-table">
      <section class="inspector" aria-label=${isFindings ? "Findings" : "Selection"} tabindex="0">
        ${
          isFindings && model.hasPainted
            ? html`<flamelet-findings .workspace=${workspace} .shown=${shown} .actions=${actions} @evidence=${({ detail }: CustomEvent) => on.evidence(detail)} @line=${({ detail }: CustomEvent) => on.line(detail)}></flamelet-findings>`
            : nothing
        }
        ${isFindings ? nothing : renderInspector(model, actions)}
      </section>
      ${hasTable && !model.isNarrow ? renderSplitter(workspace, "inspectorHeight", "top", "Height of the details") : nothing}
      </div>
      ${hasTable && model.hasPainted ? renderSideTable(model) : nothing}
    </aside>
  `;
}

export function renderBody(model: BodyModel, actions: Actions): TemplateResult {
  const { shown } = model;
  const subject = subjectOf(shown.summary, shown.state.view);
  const { sheet } = partsOf(shown);
  return html`
    <div class="body">
      <div class="column">
        <div class="centre">
          <div class="graph-area" ?inert=${sheet !== undefined}>${renderPanes(model, actions)}</div>
          ${sheet ? html`<div class="sheet">${sheet(model, actions)}</div>` : nothing}
        </div>
        ${model.graphOnly ? nothing : renderDock(model, actions)}
      </div>
      ${model.tab && subject !== "list" ? renderSidePanel(model, actions) : nothing}
    </div>
  `;
}
