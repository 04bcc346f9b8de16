import { html } from "lit";
import { renderHint } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { SpanList } from "./span-list.ts";

export const view: ViewParts = {
  guide: () => "A row is a service, which expands to its spans.",
  lead: () => renderHint("Click a service for its spans. Search finds them loosely, by name."),
  sheet: (model, actions) => html`
      <flamelet-span-list .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette} .actions=${actions}></flamelet-span-list>
  `,
  elements: { "span-list": SpanList },
};
