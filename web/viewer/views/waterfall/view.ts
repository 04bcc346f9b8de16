import { html } from "lit";
import type { ViewParts } from "../../common/view-parts.ts";
import { Waterfall } from "./waterfall.ts";

export const view: ViewParts = {
  guide: () => "A row is a span, under its parent. Left to right is time.",
  sheet: (model) => html`
      <flamelet-waterfall .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette} .nameWidth=${model.workspace.preferences.nameWidth}></flamelet-waterfall>
  `,
  elements: { waterfall: Waterfall },
};
