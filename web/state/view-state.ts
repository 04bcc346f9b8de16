import { initialState, stateKeys } from "../core/tables.generated.ts";
import type { Effect, Scope, ViewState } from "../core/types.ts";

/** The state of a viewer with no file. Its `drill` is a distinct array, which identifies copies of this state. */
export const emptyState: ViewState = { ...initialState, drill: [] };

/** Fills in the keys that a state from outside leaves out, or gives as null where null is not allowed. */
export function completed(partial: Partial<ViewState>, defaults: ViewState): ViewState {
  const isGiven = ([key, value]: [string, unknown]) =>
    key in initialState && value !== undefined && (value !== null || Reflect.get(initialState, key) === null);
  const state: ViewState = {
    ...defaults,
    ...Object.fromEntries(Object.entries(JSON.parse(JSON.stringify(partial))).filter(isGiven)),
  };
  const { compare } = state;
  return compare ? { ...state, compare: { ...compare, base: compare.base ?? {}, new: compare.new ?? {} } } : state;
}

/** Freezes a state before it is handed out, because states share their parts with each other and with other viewers. */
export function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    for (const member of Object.values(Object.freeze(value))) frozen(member);
  return value;
}

/** If the state is an edited copy of `emptyState`, keeps only the edits, so that the file's own defaults apply. */
export function withoutPlaceholders(state: Partial<ViewState>): Partial<ViewState> {
  if (state.drill !== emptyState.drill) return state;
  return Object.fromEntries(Object.entries(state).filter(([key, value]) => value !== Reflect.get(emptyState, key)));
}

const keys = Object.keys(stateKeys) as (keyof ViewState)[];

/** True if the states differ in a key that has one of these effects. */
export function differIn(one: ViewState, other: ViewState, effects: readonly Effect[]): boolean {
  return keys.some(
    (key) => effects.includes(stateKeys[key].effect) && JSON.stringify(one[key]) !== JSON.stringify(other[key]),
  );
}

/** The keys whose values belong to one table or one trace. */
export function partIn(state: ViewState, scope: Scope): Partial<ViewState> {
  return Object.fromEntries(keys.filter((key) => stateKeys[key].scope === scope).map((key) => [key, state[key]]));
}

/** The same view of all the data, with nothing filtered, zoomed or highlighted. A comparison keeps its sides. */
export function unfiltered(state: ViewState): ViewState {
  const filters = keys.filter((key) => stateKeys[key].isFilter);
  return { ...state, ...Object.fromEntries(filters.map((key) => [key, initialState[key]])) };
}
