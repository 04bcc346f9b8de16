import { choices } from "../../core/choices.generated.ts";
import { views } from "../../core/tables.generated.ts";
import type { Needs, PaneInfo, Path, Subject, Summary, TraceLink, ViewKind, ViewState } from "../../core/types.ts";

/** The views that the open files have the data for, in the order of the tabs. */
export function viewsOffered({ traces, hasLabels, chronology }: Summary): ViewKind[] {
  const has: Record<Needs, boolean> = {
    nothing: true,
    chronology: chronology !== "none",
    labels: hasLabels,
    spans: false,
  };
  return choices.ViewKind.filter((view) => traces !== null || has[views[view].needs]);
}

/** Whether a view shows one trace, a list that leads to traces, or a profile, which may be aggregated from spans. */
export function subjectOf({ traces }: Summary, view: ViewKind): Subject {
  return traces ? views[view].subject : "profile";
}

export function titleOf(summary: Summary, view: ViewKind): string {
  return (subjectOf(summary, view) === "trace" && views[view].traceTitle) || views[view].title;
}

/** Identifies the table that a state's `sort` applies to. Each level of the services is a table of its own. */
export function tableOf(summary: Summary, { view, drill }: ViewState): string {
  const { table } = views[subjectOf(summary, view) === views[view].subject ? view : "flame"];
  return JSON.stringify([table, table === "services" && drill]);
}

/** The change that shows another view. It clears a zoom or a selection that the other view has no frame for. */
export function switchedTo(summary: Summary, state: ViewState, view: ViewKind): Partial<ViewState> {
  const isOtherTree = (subjectOf(summary, view) === "profile") !== (subjectOf(summary, state.view) === "profile");
  // Beside a profile, a filter is on its samples or on the list of traces, and the two have other labels.
  if (isOtherTree && summary.hasProfile) return { view, zoom: null, selection: null, selector: "", split: null };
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

/** What the screen shows as selected. A filter may have hidden the state's selection, and a sandwich then picks its own. */
export function visibleSelection({ state, pane }: { state: ViewState; pane: PaneInfo }): ViewState["selection"] {
  if (!pane.selection) return null;
  return state.view === "sandwich" ? { function: pane.selection.card.title } : state.selection;
}

/** For a view of one trace. */
export const hasTimeAxis = (view: ViewKind): boolean => view === "time" || view === "waterfall";

export const canInvert = (view: ViewKind): boolean => view === "flame" || view === "tree" || view === "table";

/** False for spans, which are coloured by service, and for a diff, which is coloured by change. */
export const hasColoring = ({ hasProfile }: Summary, { compare }: ViewState): boolean =>
  hasProfile && (!compare || compare.display === "side-by-side");

/** For a guide: what the x axis of a flame graph means. */
export function orderNote({ order }: ViewState): string {
  return `Left to right is not time: it is ${order === "alphabetical" ? "alphabetical" : "the widest first"}.`;
}

/** The change that expands a chain of frames, or collapses it again. */
export function chainToggled({ expandedChains }: ViewState, head: Path): Partial<ViewState> {
  const others = expandedChains.filter((path) => JSON.stringify(path) !== JSON.stringify(head));
  return { expandedChains: others.length < expandedChains.length ? others : [...others, [...head]] };
}

/** Without times a timeline is flat, so it is shown only beside the flame chart, or while a range is chosen. */
export function hasTimeline(summary: Summary, { view, range, compare }: ViewState): boolean {
  const chronology = subjectOf(summary, view) === "profile" ? summary.chronology : "none";
  const hasRange = Boolean(range ?? compare?.base.range ?? compare?.new.range);
  return chronology === "clock" || (chronology === "order" && (view === "time" || hasRange));
}

/** Adds to a change that reshapes the tree. The paths of the zoom and the selection may not exist afterwards. */
export function reshaped({ selection, view }: ViewState, change: Partial<ViewState>): Partial<ViewState> {
  return { ...change, zoom: null, selection: view === "sandwich" ? selection : null };
}
