import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import type { Histogram } from "../../../core/types.ts";
import controlStyles from "../../common/controls.css";
import { Panel } from "../../common/panel.ts";
import { styled } from "../../common/styled.ts";
import { clamp } from "../../graph/camera.ts";
import styles from "./histogram.css";

const MOST_LABELS = 7;
const LABEL_WIDTH = 70;

/** The durations of the traces. A drag across bars, or a click on one, puts their range in the selector. */
export class DurationHistogram extends Panel {
  static override styles = [controlStyles, styles].map(unsafeCSS);

  @state() private histogram: Histogram | undefined;
  @state() private brush: { start: number; end: number } | undefined;

  @state() private width = 0;

  protected override resized(): void {
    this.width = this.clientWidth;
  }

  private readonly fetch = this.fetcher(async () => {
    this.histogram = (await this.workspace.ask("histogram")) ?? this.histogram;
  });

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
  }

  private barAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const count = this.histogram?.bars.length ?? 1;
    return clamp(Math.floor(((clientX - left) / width) * count), 0, count - 1);
  }

  private begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.brush = { start: this.barAt(event), end: this.barAt(event) };
  }

  private move(event: PointerEvent): void {
    if (this.brush) this.brush = { ...this.brush, end: this.barAt(event) };
  }

  private end(): void {
    if (this.brush) this.choose(this.brush.start, this.brush.end);
    this.brush = undefined;
  }

  private choose(one: number, other: number): void {
    const { bars = [], rest } = this.histogram ?? {};
    const clauses = [rest, bars[Math.min(one, other)]?.atLeast, bars[Math.max(one, other)]?.below];
    this.workspace.update({ selector: clauses.filter(Boolean).join(", ") });
  }

  protected override render(): TemplateResult | typeof nothing {
    if (!this.histogram?.bars.length) return nothing;
    const { bars, percentiles, isBrushed, rest } = this.histogram;
    const { brush } = this;
    const every = Math.ceil(bars.length / clamp(Math.floor(this.width / LABEL_WIDTH), 2, MOST_LABELS));
    return html`
      <header>
        <strong>Duration</strong>
        ${percentiles.map(({ label, text }) => html`<span>${label} <b>${text}</b></span>`)}
        ${isBrushed ? html`<button @click=${() => this.workspace.update({ selector: rest })}>Clear the range</button>` : html`<span class="hint">Drag to choose a range</span>`}
      </header>
      <div class="bars" role="group" aria-label="Traces by duration" @pointerdown=${this.begin} @pointermove=${this.move} @pointerup=${this.end}
        @pointercancel=${() => {
          this.brush = undefined;
        }}>
        ${bars.map(({ from, text, height, failed, isChosen }, index) => {
          const isLit = brush ? (index - brush.start) * (index - brush.end) <= 0 : isChosen;
          return html`
            <button class="bar ${isLit ? "lit" : ""} ${brush && isLit ? "brushed" : ""}" title=${text} aria-label=${text} tabindex=${height > 0 ? 0 : -1}
              @click=${({ detail }: MouseEvent) => detail === 0 && this.choose(index, index)}>
              ${height > 0 ? html`<i ${styled({ "--height": height, "--failed": failed })}></i>` : nothing}
              ${index % every === 0 && index + every <= bars.length ? html`<small>${from}</small>` : nothing}
            </button>
          `;
        })}
      </div>
    `;
  }
}
