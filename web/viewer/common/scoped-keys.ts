import { initialState } from "../../core/tables.generated.ts";
import type { Summary, ViewState } from "../../core/types.ts";
import { partIn } from "../../state/view-state.ts";
import { tableOf } from "./views.ts";

/** Stops the keys that belong to one table or one trace, such as a sort or a lit service, from leaking into another. */
export class ScopedKeys {
  private readonly ofTables = new WeakMap<Summary, Map<string, Partial<ViewState>>>();

  /** Applies a change. Each table gets back the values that it was left with, unless the change names them. */
  applied(summary: Summary, state: ViewState, change: Partial<ViewState>): ViewState {
    const ofTables = this.ofTables.get(summary) ?? new Map<string, Partial<ViewState>>();
    this.ofTables.set(summary, ofTables.set(tableOf(summary, state), partIn(state, "table")));
    const next = { ...state, ...change };
    return {
      ...next,
      ...(ofTables.get(tableOf(summary, next)) ?? partIn(initialState, "table")),
      ...(next.trace !== state.trace && partIn(initialState, "trace")),
      ...change,
    };
  }
}
