import type { TemplateResult } from "lit";
import type { Palette } from "../../colors/palette.ts";
import type { ViewState } from "../../core/types.ts";
import type { Actions } from "./actions.ts";
import type { RenderedState, Workspace } from "./workspace.ts";

/** What the bars and views are rendered from. */
export interface ViewModel {
  workspace: Workspace;
  shown: RenderedState;
  /** May be ahead of `shown`, so that controls respond at once. */
  state: ViewState;
  palette: Palette;
  hasMinimap: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** What a folder in views/ exports as `view` from its view.ts. Its row in core/state/views.h has the rest. */
export interface ViewParts {
  /** How to read the view, in a sentence or two. */
  guide(shown: RenderedState): string;
  /** Starts the bar above the view: a hint, or where in the data it is. A view without it has the zoom's crumbs. */
  lead?(model: ViewModel, actions: Actions): unknown;
  /** Covers the graph. A view without one shows the graph. */
  sheet?(model: ViewModel, actions: Actions): TemplateResult;
  /** Custom elements, by their names without "flamelet-". */
  elements?: Record<string, CustomElementConstructor>;
}
