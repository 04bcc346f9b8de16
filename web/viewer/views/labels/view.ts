import { html } from "lit";
import { renderHint } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { Labels } from "./labels.ts";

export const view: ViewParts = {
  guide: () => "A bar is the share of the samples that have that value. Choose one to filter by it.",
  lead: () => renderHint("Click a value to filter by it."),
  sheet: ({ workspace, shown }) => html`<flamelet-labels .workspace=${workspace} .shown=${shown}></flamelet-labels>`,
  elements: { labels: Labels },
};
