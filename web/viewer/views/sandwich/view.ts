import type { ViewParts } from "../../common/view-parts.ts";
import { orderNote } from "../../common/views.ts";

export const view: ViewParts = {
  guide: ({ pane, state }) =>
    `Above the middle are the callers of one function, and below are its callees. Width is ${pane.subject}. ${orderNote(state)}`,
};
