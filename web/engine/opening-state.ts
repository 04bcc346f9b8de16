import type { Summary } from "./replies.ts";
import { type Comparison, completed, initialState, type ViewState } from "./view-state.ts";

/** The files that were opened as a base against the rest, or with none the two sides that a file holds itself. */
export function comparisonOf({ files, baseFiles, comparison }: Summary): Comparison | undefined {
  if (baseFiles === 0) return comparison;
  return { base: { files: files.slice(0, baseFiles) }, new: { files: files.slice(baseFiles) } };
}

/** By critical path, since that is what a request waits for. */
export const slowestAgainstTypical = {
  metric: "critical",
  compare: { base: { selector: 'trace.latency="typical"' }, new: { selector: 'trace.latency="slowest"' } },
} as const satisfies Partial<ViewState>;

/** The view that a snapshot was saved with. The core has checked its types. */
export function storedState({ cover }: Summary): Partial<ViewState> {
  try {
    return cover ? completed(JSON.parse(cover.viewState), initialState) : {};
  } catch {
    // The core passes over what it does not know, so there can still be a flaw in that.
    return {};
  }
}

/** What the files show when nothing is stored or asked for. */
export function plainState(summary: Summary): ViewState {
  const compare = comparisonOf(summary) ?? null;
  return {
    ...initialState,
    metric: summary.openingMetric,
    compare,
    view: summary.traces && !compare ? "time" : "flame",
  };
}

export function openingState(summary: Summary): ViewState {
  return { ...plainState(summary), ...(summary.cover?.viewState !== "{}" && storedState(summary)) };
}
