import { html } from "lit";
import { renderHint } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { ServiceMapView } from "./service-map.ts";

export const view: ViewParts = {
  guide: () =>
    "An arrow goes from a service to one that it calls. Zoom with the buttons, + and −, or Ctrl and the wheel.",
  lead: () => renderHint("Who calls whom. Search for a span to light what is upstream and downstream of it."),
  sheet: (model) => html`
      <flamelet-service-map .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette}></flamelet-service-map>
  `,
  elements: { "service-map": ServiceMapView },
};
