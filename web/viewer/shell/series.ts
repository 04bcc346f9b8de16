import { html, nothing, type PropertyValues, svg, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { fillOf } from "../../colors/palette.ts";
import type { SeriesBar, SeriesChart, SeriesLayer } from "../../core/types.ts";
import cardStyles from "../common/card.css";
import { renderSwatch } from "../common/card.ts";
import controlStyles from "../common/controls.css";
import { chosenValue, renderCodeName } from "../common/controls.ts";
import { Panel } from "../common/panel.ts";
import { styled } from "../common/styled.ts";
import { clamp } from "../graph/camera.ts";
import styles from "./series.css";
import { outline } from "./timeline.ts";

interface Stretch {
  first: number;
  last: number;
}

/** The stretches of bars that have the same role. */
function stretchesOf(bars: readonly SeriesBar[]): (Stretch & Pick<SeriesBar, "role">)[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const [index, { role }] of bars.entries()) {
    const before = stretches.at(-1);
    if (before?.role === role) before.last = index;
    else stretches.push({ role, first: index, last: index });
  }
  return stretches;
}

/** A bar for each recording of a series. A drag chooses some, and a second drag beside them compares the two periods. */
export class SeriesStrip extends Panel {
  static override styles = [controlStyles, cardStyles, styles].map(unsafeCSS);

  @state() private chart: SeriesChart | undefined;
  /** The bar that the pointer or the keys are at, and the one where a brush began. */
  @state() private cursor: number | undefined;
  @state() private anchor: number | undefined;

  private readonly fetch = this.fetcher(async () => {
    this.chart = (await this.workspace.ask("series")) ?? this.chart;
  });

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
  }

  private get brush(): Stretch | undefined {
    const { cursor, anchor = cursor } = this;
    if (cursor === undefined || anchor === undefined) return undefined;
    return { first: Math.min(cursor, anchor), last: Math.max(cursor, anchor) };
  }

  private choose({ first, last }: Stretch): void {
    const { workspace } = this;
    this.anchor = undefined;
    void workspace.settle().then(() =>
      workspace.transition(async ({ view }) => {
        const choice = await workspace.ask("brushSeries", first, last);
        const ofTime =
          view === "time" && ({ view: choice?.compare ? "flame" : view, zoom: null, selection: null } as const);
        return choice && { change: { ...choice, ...ofTime } };
      }),
    );
  }

  private moveCursor(index: number): void {
    this.cursor = clamp(index, 0, (this.chart?.bars.length ?? 1) - 1);
  }

  private follow({ currentTarget, clientX }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    this.moveCursor(Math.floor(((clientX - left) / width) * (this.chart?.bars.length ?? 0)));
  }

  private begin(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.follow(event);
    this.anchor = this.cursor;
  }

  private end(): void {
    if (this.anchor !== undefined && this.brush) this.choose(this.brush);
  }

  private leave(): void {
    this.cursor = this.anchor = undefined;
  }

  private press(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity, Enter: 0 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (by === 0 && this.brush) this.choose(this.brush);
    if (by === 0) return;
    this.anchor = event.shiftKey ? (this.anchor ?? this.cursor ?? 0) : undefined;
    this.moveCursor((this.cursor ?? (event.shiftKey ? 0 : -1)) + by);
  }

  private renderKey({ name, briefName, isFunction, color }: SeriesLayer): TemplateResult {
    const key = html`${renderSwatch(color, this.palette)}${renderCodeName(briefName)}`;
    const select = () => this.workspace.update({ selection: { function: name } });
    return html`<li title=${name}>${isFunction ? html`<button @click=${select}>${key}</button>` : key}</li>`;
  }

  private renderBars({ bars, layers, scale }: SeriesChart): TemplateResult {
    const placed = ({ first, last }: Stretch) =>
      styled({ "--from": first / bars.length, "--to": (last + 1) / bars.length });
    const pointed = bars[this.cursor ?? 0];
    return html`
      <div class="bars" tabindex="0" role="slider" aria-label="Recordings" aria-valuemin="1" aria-valuemax=${bars.length}
        aria-valuenow=${(this.cursor ?? 0) + 1} aria-valuetext=${`${pointed?.name}, ${pointed?.total}`}
        aria-description="The arrow keys move, with Shift they extend, and Enter chooses." ${styled({ "--bars": bars.length })}
        @pointerdown=${this.begin} @pointermove=${this.follow} @pointerup=${this.end} @pointercancel=${this.leave}
        @pointerleave=${this.leave} @blur=${this.leave} @keydown=${this.press}>
        <svg class=${bars.length <= 120 ? "parted" : ""} viewBox="0 -1 ${bars.length} 1" preserveAspectRatio="none" aria-hidden="true">
          ${layers.toReversed().map(({ tops, color }) => svg`<path d=${outline(tops)} fill=${fillOf(this.palette, color, "strong")} />`)}
        </svg>
        <small>${scale}</small>
        ${stretchesOf(bars).map((stretch) => html`<i class=${stretch.role} ${placed(stretch)}></i>`)}
        ${this.brush ? html`<i class="brush" ${placed(this.brush)}></i>` : nothing}
      </div>
    `;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { chart } = this;
    if (!chart) return nothing;
    const { bars, layers, labels, chosen } = chart;
    const { stackBy, files } = this.workspace.state;
    const pointed = this.cursor === undefined ? undefined : bars[this.cursor];
    const isOfAll = bars.every(({ role }) => role === "chosen");
    const hint = files.length > 0 ? "Drag over another period to compare the two" : "Drag to choose recordings";
    return html`
      <section aria-label="Series">
        ${this.renderBars(chart)}
        <div class="axis">
          <span>${bars[0]?.label}</span>
          <span class="hint">${pointed ? [...new Set([pointed.name, pointed.label, pointed.total])].join(" · ") : hint}</span>
          <span>${bars.at(-1)?.label}</span>
        </div>
        <div class="side">
          <output>${chosen}</output>
          ${isOfAll ? nothing : html`<button @click=${() => this.choose({ first: 0, last: bars.length })}>Show all</button>`}
          <select aria-label="Stack by" ?hidden=${labels.length === 0} @change=${(event: Event) => this.workspace.update({ stackBy: chosenValue(event) || null })}>
            ${["", ...labels].map((key) => html`<option value=${key} .selected=${live(key === (stackBy ?? ""))}>by ${key || "function"}</option>`)}
          </select>
          <ul>${layers.map((layer) => this.renderKey(layer))}</ul>
        </div>
      </section>
    `;
  }
}
