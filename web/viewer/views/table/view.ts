import { renderHint } from "../../common/controls.ts";
import { renderFullTable } from "../../common/table.ts";
import type { ViewParts } from "../../common/view-parts.ts";

export const view: ViewParts = {
  guide: ({ summary }) =>
    `A row is a function. Self is what it spent itself, and total adds all that it calls.${!summary.hasProfile ? "" : " Own, for your own code, adds only the libraries that it calls."}`,
  lead: () => renderHint("Each function once, with all of its calls added up."),
  sheet: renderFullTable,
};
