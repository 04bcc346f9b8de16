import type { Direction, TraceLink, Transform, ViewKind, ViewState } from "../../core/types.ts";
import type { MenuItemId } from "./menu-items.ts";

/** What a button or a key can do. */
export interface Actions {
  update(change: Partial<ViewState>, run?: string): void;
  undo(): void;
  redo(): void;
  pickFiles(): void;
  pickFolder(): void;
  close(): void;
  focusSearch(): void;
  stepThroughHits(by: 1 | -1): void;
  /** Enter: the next hit while there is a search, and else a zoom to the selection. */
  advance(): void;
  /** Esc: clears the first of these that is set: a load, an error, the search, the selection, the zoom. */
  clear(): void;
  zoomBy(factor: number): void;
  zoomToWhole(): void;
  panBy(x: number, y: number): void;
  /** Up and down are as on the screen. */
  walk(direction: "up" | "down" | Exclude<Direction, "parent" | "child">): void;
  /** Adds a transform, or takes it away if it is there. */
  transform(transform: Transform): void;
  /** Runs an entry of the menu on the selection, if it applies. */
  runMenuItem(id: MenuItemId): void;
  showMenu(at: { x: number; y: number }): void;
  showOptions(at: { x: number; y: number }): void;
  invert(): void;
  /** Selects the frame or the span that does the most work itself, and brings it into view. */
  goToHottest(): void;
  /** Expands the chain that the selected frame is in, or collapses it again. */
  toggleChain(): void;
  /** These two keep the selected span in view. */
  toggleGaps(): void;
  showView(view: ViewKind): void;
  /** Shows the view that has this key, or the next one that has it. */
  showViewOfKey(key: string): void;
  /** Opens a trace in the timeline, and selects the link's span. */
  follow(link: TraceLink): void;
  /** Selects a span of this trace in the timeline, zooming if it could not otherwise be seen. */
  showSpan(id: string): void;
  focusOnSpan(id: string | null): void;
  compareSlowest(): void;
  /** Expands or collapses every row of the waterfall or the list of spans, or every chain of a flame graph. */
  openAllRows(areOpen: boolean): void;
  pickBaseFiles(): void;
  pickBaseFolder(): void;
  pickSourceFolder(): void;
  toggleSource(): void;
  copy(text: string): void;
  toggleMinimap(): void;
  toggleFullScreen(): void;
  togglePanel(): void;
  toggleTheme(): void;
  showHelp(): void;
  showShare(): void;
}
