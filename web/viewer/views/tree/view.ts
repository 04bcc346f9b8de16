import { renderFullTable } from "../../common/table.ts";
import type { ViewParts } from "../../common/view-parts.ts";

export const view: ViewParts = {
  guide: () =>
    "A row is a call. Self is what it spent itself, and total adds all that it calls. The arrow keys walk the tree.",
  sheet: renderFullTable,
};
