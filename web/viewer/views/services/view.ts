import { html, type TemplateResult } from "lit";
import type { ViewState } from "../../../core/types.ts";
import type { Actions } from "../../common/actions.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { ServiceTable } from "./service-table.ts";

function renderDrill({ drill }: ViewState, actions: Actions): TemplateResult[] {
  return ["All services", ...drill].map(
    (name, depth) =>
      html`<button title=${name} aria-current=${depth === drill.length} @click=${() => actions.update({ drill: drill.slice(0, depth) })}><span>${name}</span></button>`,
  );
}

export const view: ViewParts = {
  guide: () => "A row is a service. Choose one for its operations, and then for their slowest spans.",
  lead: ({ shown }, actions) => renderDrill(shown.state, actions),
  sheet: (model, actions) => html`
      <flamelet-service-table .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette} .actions=${actions}></flamelet-service-table>
  `,
  elements: { "service-table": ServiceTable },
};
