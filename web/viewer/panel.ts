import { LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { Palette } from "../colors/palette.ts";
import type { ViewState } from "../engine/view-state.ts";
import { rescueFocus } from "./focus.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import type { Shown, Workspace } from "./workspace.ts";

/** A part of the viewer that asks the engine for its own contents. */
export abstract class Panel extends LitElement {
  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) palette!: Palette;

  private readonly resizes = new ResizeObserver(() => this.hasUpdated && this.resized());

  /** First called once the panel has been laid out. */
  protected resized(): void {}

  /** For `updated`: does some work again whenever the file, or what the work is based on, has changed. */
  protected fetcher(
    basisOf: (state: ViewState) => unknown,
    work: () => Promise<void>,
  ): (changed: PropertyValues) => void {
    const fetch = oneAtATime(work);
    const basisIn = ({ state }: Shown) => JSON.stringify(basisOf(state));
    return (changed) => {
      if (!changed.has("shown")) return;
      const before: Shown | undefined = changed.get("shown");
      if (before?.summary !== this.shown.summary || basisIn(before) !== basisIn(this.shown)) void fetch();
    };
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('[tabindex="0"], button, input')?.focus(options);
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    rescueFocus();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }
}
