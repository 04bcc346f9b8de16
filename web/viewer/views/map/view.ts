import { html } from "lit";
import { renderSheetBar } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { ServiceMapView } from "./service-map.ts";

export const view: ViewParts = {
  guide: () => "An arrow goes from a service to one that it calls.",
  sheet: (model, actions) => html`
    <div class="sheet">
      ${renderSheetBar(model, actions, "Who calls whom. Search for a span to light what is upstream and downstream of it.")}
      <flamelet-service-map .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette}></flamelet-service-map>
    </div>
  `,
  elements: { "service-map": ServiceMapView },
};
