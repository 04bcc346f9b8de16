// The view states that the API's options and the command line's flags stand for.

import type { DiffQuery, ExportFormat, ExportOptions, Query } from "../contract/types.ts";
import { FlameletError } from "../engine/errors.ts";
import { comparisonOf, openingState, slowestAgainstTypical, storedState } from "../engine/opening-state.ts";
import type { Summary } from "../engine/replies.ts";
import { type Comparison, completed, initialState, type Side, type ViewState } from "../engine/view-state.ts";
import { extensions } from "../share/exports.ts";

function given<Value extends object>(value: Value): Partial<Value> {
  return Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Partial<Value>;
}

export function stateOfQuery(summary: Summary, query: Query): Partial<ViewState> {
  const { metric, unit, by, where, range, transforms, groupByLabel, split, correctSkew } = query;
  if (unit && !metric && !summary.isUnitAssumed)
    throw new FlameletError("bad-request", `${summary.name} has a unit of its own.`);
  return given({ metric, unit, by, selector: where, range, transforms, groupByLabel, split, correctSkew });
}

export function stateOfDiff(summary: Summary, query: DiffQuery): Partial<ViewState> {
  const { where, baseWhere, range, baseRange, scale, slowest, metric } = query;
  if (slowest && !summary.traces)
    throw new FlameletError("bad-request", `${summary.name} holds a profile, and --slowest is for spans.`);
  if (slowest && (baseWhere !== undefined || summary.baseFiles > 0))
    throw new FlameletError("bad-request", "--slowest chooses its own base.");
  const stored = storedState(summary);
  const own = slowest
    ? slowestAgainstTypical
    : stored.compare
      ? stored
      : { compare: comparisonOf(summary), metric: undefined };
  const sides: Comparison | null | undefined = own.compare;
  const { selector, transforms, by, unit, split, correctSkew, ...rest } =
    own === stored ? stored : ({} as typeof stored);
  const state = {
    ...given({ selector, transforms, by, unit, split, correctSkew, range: rest.range }),
    ...stateOfQuery(summary, query),
    ...given({ metric: metric ?? own.metric }),
  };
  const hasTwoSelectors = baseWhere !== undefined;
  if (!hasTwoSelectors && !baseRange) return sides ? { ...state, compare: { ...sides, ...given({ scale }) } } : state;
  const side = (own: Side | undefined, selector: string | undefined, time: Side["range"]): Side => ({
    ...own,
    ...(hasTwoSelectors && { selector }),
    ...(baseRange && { range: time }),
  });
  return {
    ...state,
    ...(hasTwoSelectors && { selector: "" }),
    ...(baseRange && { range: null }),
    compare: { base: side(sides?.base, baseWhere, baseRange), new: side(sides?.new, where, range), scale },
  };
}

/** A picture starts from the view that the file opens on. Data starts from all of it, with names as they are stored. */
export function stateOfExport(summary: Summary, format: ExportFormat, options: ExportOptions): ViewState {
  if (!Object.hasOwn(extensions, format))
    throw new FlameletError("bad-request", `An export can be: ${Object.keys(extensions).join(", ")}.`);
  const asked = stateOfDiff(summary, options);
  // A file of two counts has them as its sides, unless one of them is asked for.
  const compare = options.metric !== undefined && asked.compare?.new.metric ? null : asked.compare;
  const isOfAll = Object.keys(asked).some((key) => key !== "correctSkew");
  const isOneTrace = summary.traces !== null && (options.id !== undefined || (summary.traces.count === 1 && !isOfAll));
  const opening = openingState(summary);
  const keepsView = format === "snapshot" || (format === "svg" && summary.cover !== undefined);
  const isData = format === "folded" || format === "pprof" || format === "speedscope";
  if (options.id !== undefined && (isData || !summary.traces))
    throw new FlameletError(
      "bad-request",
      "One trace can be chosen only for a picture, a table or a snapshot of spans.",
    );
  const start: ViewState = keepsView
    ? opening
    : { ...initialState, metric: isData ? null : opening.metric, by: isData && !summary.traces ? "raw" : "function" };
  const isMoved = !keepsView || options.id !== undefined || (start.view === "time" && isOfAll && !summary.cover);
  const view: Partial<ViewState> = isMoved
    ? { view: isOneTrace ? "time" : "flame", trace: options.id ?? null, zoom: null, selection: null, focusSpan: null }
    : {};
  return completed({ ...asked, ...given({ compare }), ...view, ...given(options.state ?? {}) }, start);
}
