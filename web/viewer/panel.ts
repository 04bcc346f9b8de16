import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { Palette } from "./palette.ts";
import type { Shown, Workspace } from "./workspace.ts";

/** A part of the viewer that asks the engine for its own contents. */
export abstract class Panel extends LitElement {
  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) palette!: Palette;

  private readonly resizes = new ResizeObserver(() => this.hasUpdated && this.resized());

  /** First called once the panel has been laid out. */
  protected resized(): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }
}
