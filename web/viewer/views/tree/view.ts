import { renderHint } from "../../common/controls.ts";
import { renderFullTable } from "../../common/table.ts";
import type { ViewParts } from "../../common/view-parts.ts";

export const view: ViewParts = {
  guide: ({ state }) =>
    `${state.inverted ? "The tree is inverted: a first-level row is a function's self value, and the rows under it divide that among its callers." : "A row is a call. Self is what it spent itself, and total adds all that it calls."} The arrow keys walk the tree.`,
  lead: ({ shown }) =>
    renderHint(
      shown.state.inverted
        ? "Inverted: functions by their self value, each with its callers under it."
        : "Each function with its callees under it.",
    ),
  sheet: renderFullTable,
};
