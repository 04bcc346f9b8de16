// Every type that crosses from the core. Only those that are not JSON are written here.
import type { Annotations } from "./types.generated.ts";

export type * from "./choices.generated.ts";
export type * from "./state-parts.ts";
export type * from "./types.generated.ts";

/** The absence of a value in `parentRows` and `groups`. */
export const NONE = 0xffffffff;

export interface BoxColumns {
  /** From and to, for each box. */
  edges: Float64Array;
  rows: Uint32Array;
  /** Set only where the parent is not on the row before. */
  parentRows: Uint32Array;
  groups: Uint32Array;
  marks: Uint16Array;
  colors: Uint8Array;
}

export type VisibleBoxes = BoxColumns & Annotations;

export interface Exported {
  parts: Uint8Array<ArrayBuffer>[];
  /** What the format could not hold, if anything. */
  loss: string;
}
