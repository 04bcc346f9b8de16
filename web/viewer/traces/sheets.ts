// What takes the graph's place in the views that only spans have.
import { html, nothing, type TemplateResult } from "lit";
import type { Actions } from "../actions.ts";
import { iconButton } from "../icons.ts";
import type { BodyModel } from "../panels/body.ts";
import { renderGraphBar } from "../panels/toolbar.ts";

function renderBar({ canUndo, canRedo }: BodyModel, actions: Actions, content: unknown): TemplateResult {
  return html`
    <div class="graph-bar">
      <nav class="crumbs" aria-label="Level">${content}</nav>
      ${iconButton("undo", "Undo", actions.undo, canUndo)} ${iconButton("redo", "Redo", actions.redo, canRedo)}
    </div>
  `;
}

function renderDrill({ shown }: BodyModel, actions: Actions): TemplateResult[] {
  const { drill } = shown.state;
  return ["All services", ...drill].map(
    (name, depth) =>
      html`<button title=${name} aria-current=${depth === drill.length} @click=${() => actions.update({ drill: drill.slice(0, depth) })}>${name}</button>`,
  );
}

export function renderSheet(model: BodyModel, actions: Actions): TemplateResult | typeof nothing {
  const { workspace, shown, palette } = model;
  const hint = (text: string) => html`<span class="hint">${text}</span>`;
  switch (shown.state.view) {
    case "waterfall":
      return html`<div class="sheet">${renderGraphBar(model, actions)}<flamelet-waterfall .workspace=${workspace} .shown=${shown} .palette=${palette}></flamelet-waterfall></div>`;
    case "spans":
      return html`<div class="sheet">
        ${renderBar(model, actions, hint("Click a service for its spans. Search finds them loosely, by name."))}
        <flamelet-span-list .workspace=${workspace} .shown=${shown} .palette=${palette} .actions=${actions}></flamelet-span-list>
      </div>`;
    case "map":
      return html`<div class="sheet">
        ${renderBar(model, actions, hint("Who calls whom. Search for a span to light what is upstream and downstream of it."))}
        <flamelet-service-map .workspace=${workspace} .shown=${shown} .palette=${palette}></flamelet-service-map>
      </div>`;
    case "traces":
      return html`<div class="sheet">
        ${renderBar(model, actions, hint("Click a trace to open it."))}
        <flamelet-histogram .workspace=${workspace} .shown=${shown}></flamelet-histogram>
        <flamelet-trace-list .workspace=${workspace} .shown=${shown} .palette=${palette} .actions=${actions}></flamelet-trace-list>
      </div>`;
    case "services":
      return html`<div class="sheet">
        ${renderBar(model, actions, renderDrill(model, actions))}
        <flamelet-service-table .workspace=${workspace} .shown=${shown} .palette=${palette} .actions=${actions}></flamelet-service-table>
      </div>`;
    default:
      return nothing;
  }
}
