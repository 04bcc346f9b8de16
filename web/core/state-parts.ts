// The values within a view state that are objects. These are written by hand, because they allow only some
// combinations of their keys. types.generated.ts checks the keys against core/state/state_parts.h.
import type { DiffColor, DiffDisplay, ScaleKind } from "./choices.generated.ts";

/** Names a frame in a way that survives a reload: the names from the root down, or a span's id alone. */
export type Path = readonly string[];

/** A part of the x axis, which runs from 0 to 1. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** Seconds from the start of the recording. If samples have an order but no times, it is their cumulative weight. */
export interface TimeRange {
  readonly from?: number;
  readonly to?: number;
}

/** One function by its exact name, or every function that a search for the pattern finds. */
type Target = { readonly function: string } | { readonly pattern: string };

export type Transform =
  | { readonly kind: "focus"; readonly function: string }
  | { readonly kind: "focus-subtree"; readonly frame: Path }
  | ({ readonly kind: "merge" | "keep" | "drop" } & Target)
  | { readonly kind: "hide-standard-library" | "only-own-code" | "collapse-recursion" };

export interface Side {
  /** Names of recordings. All of them if left out. */
  readonly files?: readonly string[];
  readonly metric?: string | null;
  readonly selector?: string;
  readonly range?: TimeRange | null;
  /** The id of a span, for the samples that were taken in it. */
  readonly span?: string | null;
  /** Or for those of the other spans of its operation. */
  readonly peersOf?: string | null;
}

export interface Comparison {
  readonly base: Side;
  readonly new: Side;
  /** The default is "typical" for sampled metrics, and else "none", or "same-work" if the numbers of files differ. */
  readonly scale?: ScaleKind;
  readonly display?: DiffDisplay;
  readonly color?: DiffColor;
}

export type Zoom = { readonly frame: Path } | Range;

export type Selection = { readonly frame: Path } | { readonly function: string };

export interface Sort {
  readonly column: string;
  readonly descending: boolean;
}

type KeysOf<Part> = Part extends unknown ? keyof Part : never;
export type HasKeys<Part, Keys> = [KeysOf<Part>, Keys] extends [Keys, KeysOf<Part>] ? true : false;
export type IsTrue<Check extends true> = Check;
