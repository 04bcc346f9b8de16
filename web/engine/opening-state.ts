import { FlameletError } from "./errors.ts";
import type { Summary } from "./replies.ts";
import { type Comparison, initialState, type ViewState } from "./view-state.ts";

/** The first `baseCount` files against the rest, or with none the two sides that a file holds itself. */
export function comparisonOf({ files, comparison }: Summary, baseCount: number): Comparison | undefined {
  if (baseCount === 0) return comparison;
  if (!files) throw new FlameletError("bad-input", "Only profiles can be compared, and these files hold spans.");
  return { base: { files: files.slice(0, baseCount) }, new: { files: files.slice(baseCount) } };
}

export function openingState(summary: Summary, baseCount: number): ViewState {
  return { ...initialState, metric: summary.openingMetric ?? null, compare: comparisonOf(summary, baseCount) ?? null };
}
