import { initialState } from "../core/tables.generated.ts";
import type { Summary, ViewState } from "../core/types.ts";
import { completed } from "./view-state.ts";

/** Compares by critical path, since that is what a request waits for. */
export const slowestAgainstTypical = {
  metric: "critical",
  compare: { base: { selector: 'trace.latency="typical"' }, new: { selector: 'trace.latency="slowest"' } },
} as const satisfies Partial<ViewState>;

/** The view that a snapshot was saved with. The core has checked its types. */
export function storedState({ header }: Summary): Partial<ViewState> {
  try {
    return header ? completed(JSON.parse(header.viewState), initialState) : {};
  } catch {
    // The core skips keys that it does not know, so their JSON may still be malformed.
    return {};
  }
}

/** What the files show when nothing is stored or asked for. */
export function plainState(summary: Summary): ViewState {
  const compare = summary.comparison ?? null;
  return {
    ...initialState,
    metric: summary.openingMetric,
    compare,
    view: summary.traces && !compare && (summary.isLinked || !summary.hasProfile) ? "time" : "flame",
  };
}

export function openingState(summary: Summary): ViewState {
  return { ...plainState(summary), ...(summary.header?.viewState !== "{}" && storedState(summary)) };
}
