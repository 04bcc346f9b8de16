import type { Summary, TraceLink } from "../engine/replies.ts";
import type { Path, ViewState } from "../engine/view-state.ts";

export type ViewName = ViewState["view"];

export const viewTitles: Record<ViewName, string> = {
  time: "Timeline",
  waterfall: "Waterfall",
  spans: "Spans",
  map: "Map",
  traces: "Traces",
  services: "Services",
  flame: "Flame",
  sandwich: "Sandwich",
  table: "Table",
  tree: "Tree",
  labels: "Labels",
};

export const viewsOfOneTrace: readonly ViewName[] = ["time", "waterfall", "spans", "map"];
const listsOfTraces: readonly ViewName[] = ["traces", "services"];

/** Those of a profile, or of all a file's traces together. */
export function viewsOfAll({ traces, hasLabels, chronology }: Summary): ViewName[] {
  return [
    ...(traces ? listsOfTraces : []),
    "flame",
    ...(chronology === "none" ? [] : (["time"] as const)),
    "sandwich",
    "table",
    "tree",
    ...(hasLabels ? (["labels"] as const) : []),
  ];
}

/** What a view is of: one trace, a list that leads to traces, or a profile, which may be of folded traces. */
export function subjectOf({ traces }: Summary, view: ViewName): "trace" | "list" | "profile" {
  if (traces && viewsOfOneTrace.includes(view)) return "trace";
  return traces && listsOfTraces.includes(view) ? "list" : "profile";
}

/** A span's id means nothing in a flame graph, nor a path of functions in a trace. */
export function switchedTo(summary: Summary, state: ViewState, view: ViewName): Partial<ViewState> {
  const isOtherTree = (subjectOf(summary, view) === "profile") !== (subjectOf(summary, state.view) === "profile");
  if (isOtherTree) return { view, zoom: null, selection: null };
  if (!summary.traces && (view === "time") !== (state.view === "time")) {
    const name =
      state.selection && "frame" in state.selection ? selectedFrames(state).at(-1) : state.selection?.function;
    return { view, zoom: null, selection: name === undefined ? null : { function: name } };
  }
  return view === "sandwich" ? { view, zoom: null } : { view };
}

export function following({ trace, span }: TraceLink): Partial<ViewState> {
  return {
    view: "time",
    trace,
    zoom: null,
    focusSpan: null,
    search: "",
    selection: span === null ? null : { frame: [span] },
  };
}

/** The id of the selected span, in a view of one trace. */
export function selectedSpan({ selection }: ViewState): string | undefined {
  return selection && "frame" in selection ? selection.frame.at(-1) : undefined;
}

/** The functions down to the selected frame of a profile. In a flame chart, a path starts with the number of a sample. */
export function selectedFrames({ selection, view }: ViewState): Path {
  return selection && "frame" in selection ? selection.frame.slice(view === "time" ? 1 : 0) : [];
}

/** Without times a timeline is flat, so it is shown only beside the flame chart, or while a range is chosen. */
export function hasTimeline({ chronology }: Summary, { view, range, compare }: ViewState): boolean {
  const hasRange = Boolean(range ?? compare?.base.range ?? compare?.new.range);
  return chronology === "clock" || (chronology === "order" && (view === "time" || hasRange));
}
