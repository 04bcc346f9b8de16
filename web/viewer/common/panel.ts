import type { PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { Palette } from "../../colors/palette.ts";
import type { Effect } from "../../core/types.ts";
import { differIn } from "../../state/view-state.ts";
import { rescueFocus } from "./focus.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { StyledElement } from "./styled-element.ts";
import type { RenderedState, Workspace } from "./workspace.ts";

/** A part of the viewer that asks the engine for its own contents. */
export abstract class Panel extends StyledElement {
  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) shown!: RenderedState;
  @property({ attribute: false }) palette!: Palette;

  /**
   * Returns a function for `updated` that runs `work` when the file or the query has changed, or a key that has one
   * of the other effects. The state key table says what each key affects, so a panel lists no keys. `properties` are
   * the panel's own that it depends on.
   */
  protected fetcher(
    work: () => Promise<void>,
    effects: readonly Effect[] = [],
    properties: readonly string[] = [],
  ): (changed: PropertyValues) => void {
    const fetch = oneAtATime(work);
    return (changed) => {
      if (properties.some((name) => changed.has(name))) return void fetch();
      if (!changed.has("shown")) return;
      const before: RenderedState | undefined = changed.get("shown");
      const { summary, state } = this.shown;
      if (before?.summary !== summary || differIn(before.state, state, ["query", ...effects])) void fetch();
    };
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"], button, input')?.focus(options);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    rescueFocus();
  }
}
