/** Names a frame in a way that survives a reload: the names from the root down, or a span's id alone. */
export type Path = readonly string[];

/** A part of the x axis, whose whole runs from 0 to 1. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** All that decides what is shown of a file. It is plain JSON, and is replaced, never changed. */
export interface ViewState {
  readonly version: 1;
  /** Null is the file's default. */
  readonly metric: string | null;
  /** Null is the longest. */
  readonly trace: string | null;
  readonly by: "raw";
  readonly view: "flame" | "table";
  readonly order: "left-heavy" | "alphabetical";
  readonly orientation: "icicle" | "flame";
  readonly zoom: { readonly frame: Path } | Range | null;
  readonly search: string;
  readonly selection: { readonly frame: Path } | { readonly function: string } | null;
  /** Null is the table's own order. */
  readonly sort: { readonly column: string; readonly descending: boolean } | null;
}

export const initialState: ViewState = {
  version: 1,
  metric: null,
  trace: null,
  by: "raw",
  view: "flame",
  order: "left-heavy",
  orientation: "icicle",
  zoom: null,
  search: "",
  selection: null,
  sort: null,
};
