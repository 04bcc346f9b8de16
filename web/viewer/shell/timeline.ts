import { html, nothing, type PropertyValues, svg, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import { fillOf } from "../../colors/palette.ts";
import type { Timeline, TimelineKey, TimeRange, Track } from "../../core/types.ts";
import cardStyles from "../common/card.css";
import controlStyles from "../common/controls.css";
import { renderCodeName } from "../common/controls.ts";
import { Panel } from "../common/panel.ts";
import { styled } from "../common/styled.ts";
import { ticksThatFit } from "../common/ticks.ts";
import { clamp } from "../graph/camera.ts";
import styles from "./timeline.css";

type SideKey = "base" | "new" | undefined;

export const outline = (heights: readonly number[]) => `M0 0${heights.map((height) => `V${-height}h1`).join("")}V0z`;

/** How much was sampled when. A drag chooses the range that every view is of; in a comparison each side has its own. */
export class TimelineStrip extends Panel {
  static override styles = [controlStyles, cardStyles, styles].map(unsafeCSS);

  @state() private timeline: Timeline | undefined;
  @state() private brush: { side: SideKey; start: number; end: number } | undefined;

  @state() private axisWidth = 0;

  private readonly fetch = this.fetcher(async () => {
    this.timeline = (await this.workspace.ask("timeline")) ?? undefined;
  }, ["selection"]);

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
    if (this.axisWidth === 0) this.resized();
  }

  protected override resized(): void {
    this.axisWidth = this.renderRoot.querySelector(".ticks")?.clientWidth ?? 0;
  }

  private fillOf({ color, isIdle }: TimelineKey): string {
    return fillOf(this.palette, color, isIdle ? "faded" : "normal");
  }

  private rangeOf(side: SideKey): TimeRange | null {
    const { range, compare } = this.workspace.state;
    return (side && compare?.[side].range) ?? range;
  }

  private choose(side: SideKey, range: TimeRange | null): void {
    const { compare, view } = this.workspace.state;
    const zoom = view === "time" ? { zoom: null } : {};
    const sideWith = (key: "base" | "new") => ({ ...compare?.[key], range: key === side ? range : this.rangeOf(key) });
    const ofSides = { range: null, compare: { ...compare, base: sideWith("base"), new: sideWith("new") } };
    this.workspace.update({ ...(side && compare ? ofSides : { range }), ...zoom });
  }

  private edgeAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const bars = (this.timeline?.edges.length ?? 1) - 1;
    return clamp(Math.round(((clientX - left) / width) * bars), 0, bars);
  }

  private begin(side: SideKey, event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.brush = { side, start: this.edgeAt(event), end: this.edgeAt(event) };
  }

  private move(event: PointerEvent): void {
    if (this.brush) this.brush = { ...this.brush, end: this.edgeAt(event) };
  }

  private end({ type }: PointerEvent): void {
    const { brush, timeline } = this;
    this.brush = undefined;
    if (!brush || !timeline || type === "pointercancel" || brush.start === brush.end) return;
    const [from = 0, to] = [Math.min(brush.start, brush.end), Math.max(brush.start, brush.end)].map(
      (edge) => timeline.edges[edge],
    );
    this.choose(brush.side, { from, to });
  }

  private renderTrack({ edges, unit, keys }: Timeline, track: Track, side: SideKey): TemplateResult {
    const bars = edges.length - 1;
    const brush = this.brush?.side === side ? this.brush : undefined;
    const shown = brush
      ? { from: Math.min(brush.start, brush.end) / bars, to: Math.max(brush.start, brush.end) / bars }
      : track.chosen;
    return html`
      <div class="track ${side ?? ""}">
        <div class="bounds">
          ${side ? html`<strong>${side === "base" ? "Base" : "New"}</strong>` : nothing}
          <flamelet-range .label=${side ?? "Range"} .range=${this.rangeOf(side)} .end=${edges.at(-1)}
            @choose=${({ detail }: CustomEvent<TimeRange | null>) => this.choose(side, detail)}></flamelet-range>
          ${unit === "count" ? nothing : unit}
        </div>
        <div class="bars" title=${track.chosen?.text ?? "Drag to choose a range"} @pointerdown=${(event: PointerEvent) => this.begin(side, event)}
          @pointermove=${this.move} @pointerup=${this.end} @pointercancel=${this.end} @dblclick=${() => this.choose(side, null)}>
          <svg viewBox="0 -1 ${bars} 1" preserveAspectRatio="none" aria-hidden="true">
            ${keys.map((key, layer) => svg`<path d=${outline(track.tops[layer] ?? [])} fill=${this.fillOf(key)} />`).reverse()}
            ${svg`<path class="lit" d=${outline(track.lit)} />`}
          </svg>
          ${shown ? html`<i ${styled({ "--from": shown.from, "--to": shown.to })}></i>` : nothing}
        </div>
      </div>
    `;
  }

  private renderActions({ rest, litName, keys }: Timeline): TemplateResult {
    const { range, compare, view } = this.workspace.state;
    const { zoomedRange } = this.shown.pane;
    const compareRanges = () =>
      this.workspace.update({
        range: null,
        compare: { base: { range: rest }, new: { range } },
        zoom: null,
        ...(view === "time" && { view: "flame", selection: null }),
      });
    const key = (name: string, background: string, kind = "") =>
      html`<li class=${kind} title=${name}><span class="swatch" ${styled({ background })}></span>${renderCodeName(name)}</li>`;
    return html`
      <div class="actions">
        <ul aria-label="What was running">
          ${litName ? key(litName, "var(--accent)", "selected") : nothing} ${keys.map((layer) => key(layer.name, this.fillOf(layer)))}
        </ul>
        ${zoomedRange ? html`<button @click=${() => this.choose(compare ? "new" : undefined, zoomedRange)}>Keep only the zoom</button>` : nothing}
        ${rest && !compare ? html`<button title="Compare this range with another" @click=${compareRanges}>Compare ranges</button>` : nothing}
        ${range ? html`<button @click=${() => this.choose(undefined, null)}>Clear the range</button>` : nothing}
      </div>
    `;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { timeline } = this;
    if (!timeline) return nothing;
    const sides: SideKey[] = timeline.tracks.length > 1 ? ["base", "new"] : [undefined];
    return html`
      <section aria-label="Timeline">
        ${timeline.tracks.map((track, index) => this.renderTrack(timeline, track, sides[index]))}
        <div class="ticks" aria-hidden="true">${ticksThatFit(timeline.ticks, this.axisWidth).map(({ x, label }) => html`<small ${styled({ "--x": x })}>${label}</small>`)}</div>
        <span class="hint" ?hidden=${timeline.tracks.some(({ chosen }) => chosen)}>Drag to choose a range</span>
        ${this.renderActions(timeline)}
      </section>
    `;
  }
}
