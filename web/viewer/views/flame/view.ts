import type { ViewParts } from "../../common/view-parts.ts";
import { orderNote } from "../../common/views.ts";

export const view: ViewParts = {
  guide({ summary, pane, panes, state }) {
    const what = summary.hasProfile ? "a function" : "an operation in all the traces";
    const width = state.inverted
      ? `The first row is each function's own ${pane.subject}, and the rows after it are its callers.`
      : `A box is ${what}, as wide as its ${pane.subject} with all that it calls.`;
    const isDiff = state.compare && panes.length < 2;
    return `${width} ${orderNote(state)} ${pane.collapsesChains ? "A box with a triangle stands for a chain of frames that only pass their value on: click it to expand it." : ""} ${isDiff ? "Orange is more than in the base, blue is less, and grey is noise." : ""}`;
  },
};
