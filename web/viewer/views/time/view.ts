import type { ViewParts } from "../../common/view-parts.ts";

export const view: ViewParts = {
  guide({ summary, pane }) {
    if (pane.trace)
      return `A box is a span. Left to right is time. Spans that overlap get rows of their own, with a line to their parent.${summary.isLinked ? " A dot marks a span that has samples: select it to see them below." : ""}`;
    return summary.chronology === "clock"
      ? "A box is one call. Left to right is time, and each thread has a lane. The lane's grey bar is notched where the thread was not sampled; a call goes on across a short pause."
      : "A box is a run of samples in one call. Left to right is their order in the file, which has no times.";
  },
};
