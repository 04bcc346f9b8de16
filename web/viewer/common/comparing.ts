// Starts and ends comparisons. The core works out the new state (core/compare/transitions.h); each is one step of undo.
import type { ViewState } from "../../core/types.ts";
import type { Picked } from "../../sources/web-folders.ts";
import type { Workspace } from "./workspace.ts";

/** Compares the new side, or all that is shown, with these files as the base. */
export function compareWithBase(workspace: Workspace, base: readonly Picked[]): Promise<void> {
  return workspace.transition(async (state) => {
    const side = await workspace.ask("newSide", state);
    const kept = side && (await workspace.filesAt(side.inputs));
    if (!kept) return undefined;
    const sources = [...base, ...kept];
    return { sources, baseCount: base.length, stateFor: (engine) => engine.call("compareWithBase", side) };
  });
}

/** Shows only the new side. The base's files are closed, or filtered out if one file holds both sides. */
export function endComparison(workspace: Workspace): Promise<void> {
  return workspace.transition(async (state) => {
    // The second click of a double click finds the comparison ended.
    const side = state.compare && (await workspace.ask("newSide", state));
    if (!side) return undefined;
    if (workspace.shown?.summary.baseFiles === 0) return { change: (await workspace.ask("endComparison", side)) ?? {} };
    const sources = await workspace.filesAt(side.inputs);
    return sources && { sources, baseCount: 0, stateFor: (engine) => engine.call("endComparison", side) };
  });
}

/** Compares two selectors within what is shown. Clauses of the filter that would leave a side empty are dropped. */
export function compareSelectors(
  workspace: Workspace,
  base: string,
  other: string,
  change: Partial<ViewState> = {},
): Promise<void> {
  return workspace.transition(async (state) => {
    const division = await workspace.ask("divide", state, base, other);
    return division && { change: { ...division, view: "flame", zoom: null, selection: null, ...change } };
  });
}
