import { html } from "lit";
import type { ViewParts } from "../../common/view-parts.ts";
import { renderGraphBar } from "../../graph/graph-bar.ts";
import { Waterfall } from "./waterfall.ts";

export const view: ViewParts = {
  guide: () => "A row is a span, under its parent. Left to right is time.",
  sheet: (model, actions) => html`
    <div class="sheet">
      ${renderGraphBar(model, actions)}
      <flamelet-waterfall .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette}></flamelet-waterfall>
    </div>
  `,
  elements: { waterfall: Waterfall },
};
