import type { Summary } from "./replies.ts";
import { type Comparison, initialState, type ViewState } from "./view-state.ts";

/** The first `baseCount` files against the rest, or with none the two sides that a file holds itself. */
export function comparisonOf({ files, comparison }: Summary, baseCount: number): Comparison | undefined {
  if (baseCount === 0) return comparison;
  return { base: { files: files.slice(0, baseCount) }, new: { files: files.slice(baseCount) } };
}

/** By critical path, since that is what a request waits for. */
export const slowestAgainstTypical = {
  metric: "critical",
  compare: { base: { selector: 'trace.latency="typical"' }, new: { selector: 'trace.latency="slowest"' } },
} as const satisfies Partial<ViewState>;

export function openingState(summary: Summary, baseCount: number): ViewState {
  const compare = comparisonOf(summary, baseCount) ?? null;
  return {
    ...initialState,
    metric: summary.openingMetric,
    compare,
    view: summary.traces && !compare ? "time" : "flame",
  };
}
