import { html } from "lit";
import { renderSheetBar } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { SpanList } from "./span-list.ts";

export const view: ViewParts = {
  guide: () => "A row is a service, which expands to its spans.",
  sheet: (model, actions) => html`
    <div class="sheet">
      ${renderSheetBar(model, actions, "Click a service for its spans. Search finds them loosely, by name.")}
      <flamelet-span-list .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette} .actions=${actions}></flamelet-span-list>
    </div>
  `,
  elements: { "span-list": SpanList },
};
