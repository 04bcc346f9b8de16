import type { Direction } from "../engine/replies.ts";
import type { ViewState } from "../engine/view-state.ts";

/** What a button or a key can do. */
export interface Actions {
  update(change: Partial<ViewState>, run?: string): void;
  undo(): void;
  redo(): void;
  pickFiles(): void;
  close(): void;
  focusSearch(): void;
  stepThroughHits(by: 1 | -1): void;
  /** Enter: the next hit while there is a search, and else a zoom to the selection. */
  advance(): void;
  /** Esc: takes away one thing, the most recent kind first. */
  clear(): void;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
  /** Up and down are as on the screen. */
  walk(direction: "up" | "down" | Exclude<Direction, "parent" | "child">): void;
  togglePanel(): void;
  toggleTheme(): void;
  showHelp(): void;
}
