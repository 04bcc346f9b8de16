import { html } from "lit";
import { renderHint } from "../../common/controls.ts";
import type { ViewParts } from "../../common/view-parts.ts";
import { DurationHistogram } from "./histogram.ts";
import { TraceList } from "./trace-list.ts";

export const view: ViewParts = {
  guide: () => "A row is a trace. In the histogram, left to right is duration. Choose a row to open it.",
  lead: () => renderHint("Click a trace to open it."),
  sheet: (model, actions) => html`
      <flamelet-histogram .workspace=${model.workspace} .shown=${model.shown}></flamelet-histogram>
      <flamelet-trace-list .workspace=${model.workspace} .shown=${model.shown} .palette=${model.palette} .actions=${actions}></flamelet-trace-list>
  `,
  elements: { histogram: DurationHistogram, "trace-list": TraceList },
};
