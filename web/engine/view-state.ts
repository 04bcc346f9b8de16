/** Names a frame in a way that survives a reload: the names from the root down, or a span's id alone. */
export type Path = readonly string[];

/** A part of the x axis, whose whole runs from 0 to 1. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** Seconds from the start of the recording; or where samples have only an order, and are not times, the weight so far. */
export interface TimeRange {
  readonly from?: number;
  readonly to?: number;
}

/** It acts on the function of exactly this name, or on all that a pattern finds as a search would. */
type Target = { readonly function: string } | { readonly pattern: string };

export type Transform =
  | { readonly kind: "focus"; readonly function: string }
  | { readonly kind: "focus-subtree"; readonly frame: Path }
  | ({ readonly kind: "merge" | "keep" | "drop" } & Target)
  | { readonly kind: "hide-standard-library" | "collapse-recursion" };

export interface Side {
  /** Names from the summary; all files if left out. */
  readonly files?: readonly string[];
  readonly metric?: string | null;
  readonly selector?: string;
  readonly range?: TimeRange | null;
}

export const groupings = ["function", "raw", "line", "file", "package"] as const;
export const scales = ["typical", "typical-other", "share", "rate", "none"] as const;

export interface Comparison {
  readonly base: Side;
  readonly new: Side;
  /** Left out, it is "typical" for sampled metrics and else "none". */
  readonly scale?: (typeof scales)[number];
  readonly display?: "diff" | "side-by-side";
  readonly color?: "total" | "self";
}

/** All that decides what is shown of a file. It is plain JSON, and is replaced, never changed. */
export interface ViewState {
  readonly version: 1;
  /** Null is the file's default. */
  readonly metric: string | null;
  /** Null is the longest. */
  readonly trace: string | null;
  /** What the weights of a file that does not say really are. */
  readonly unit: string | null;
  readonly by: (typeof groupings)[number];
  readonly selector: string;
  readonly range: TimeRange | null;
  readonly transforms: readonly Transform[];
  readonly groupByLabel: string | null;
  readonly compare: Comparison | null;
  /** Those after "time" are for spans. */
  readonly view:
    | "flame"
    | "sandwich"
    | "table"
    | "tree"
    | "labels"
    | "time"
    | "waterfall"
    | "spans"
    | "map"
    | "traces"
    | "services";
  readonly inverted: boolean;
  readonly order: "left-heavy" | "alphabetical";
  readonly orientation: "icicle" | "flame";
  readonly zoom: { readonly frame: Path } | Range | null;
  readonly search: string;
  readonly selection: { readonly frame: Path } | { readonly function: string } | null;
  /** Null is the table's own order. */
  readonly sort: { readonly column: string; readonly descending: boolean } | null;
  /** The rest is for spans. */
  readonly correctSkew: boolean;
  readonly criticalPath: boolean;
  /** The id of the span whose subtree alone is drawn. */
  readonly focusSpan: string | null;
  /** The service whose spans are lit. */
  readonly service: string | null;
  /** A label whose value becomes part of each folded frame's name. */
  readonly split: string | null;
  /** In the table of services: a service, and then one of its operations. */
  readonly drill: readonly string[];
}

export const initialState: ViewState = {
  version: 1,
  metric: null,
  trace: null,
  unit: null,
  by: "function",
  selector: "",
  range: null,
  transforms: [],
  groupByLabel: null,
  compare: null,
  view: "flame",
  inverted: false,
  order: "left-heavy",
  orientation: "icicle",
  zoom: null,
  search: "",
  selection: null,
  sort: null,
  correctSkew: false,
  criticalPath: false,
  focusSpan: null,
  service: null,
  split: null,
  drill: [],
};

/** That of a viewer with no file. Its `drill` is a list of its own, by which a copy of it is known. */
export const emptyState: ViewState = { ...initialState, drill: [] };

/** A state from outside may leave keys out, or have null for a key that is never null. */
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

/** For handing out: states share their parts, with each other and with other viewers. */
export function frozen<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    for (const member of Object.values(Object.freeze(value))) frozen(member);
  return value;
}

/** A copy of the state of a viewer that had no file yet asks only for what was changed in it. */
export function withoutPlaceholders(state: Partial<ViewState>): Partial<ViewState> {
  if (state.drill !== emptyState.drill) return state;
  return Object.fromEntries(Object.entries(state).filter(([key, value]) => value !== Reflect.get(emptyState, key)));
}
