import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import { fillOf } from "../../../colors/palette.ts";
import type { TableKind, TablePage, TableRow } from "../../../core/types.ts";
import cardStyles from "../../common/card.css";
import { renderSwatch } from "../../common/card.ts";
import splitterStyles from "../../common/splitter.css";
import { renderSplitter } from "../../common/splitter.ts";
import { styled } from "../../common/styled.ts";
import tableStyles from "../../common/table.css";
import { ticksThatFit } from "../../common/ticks.ts";
import { renderErrorMark, renderSamplesMark, VirtualList } from "../../common/virtual-list.ts";
import { clamp } from "../../graph/camera.ts";
import styles from "./waterfall.css";

const percent = (x: number) => `${100 * clamp(x, 0, 1)}%`;
const placed = ([from, to]: readonly [number, number]) => ({ left: percent(from), right: percent(1 - to) });

/** One background for all of a row's gaps, since there may be hundreds. */
function stripesOf(gaps: TablePage["gaps"]): string {
  const stops = gaps.map(({ from, to }) => `transparent 0 ${percent(from)}, var(--gap) 0 ${percent(to)}`);
  return stops.length > 0 ? `linear-gradient(to right, ${stops}, transparent 0)` : "none";
}

/** One trace as a tree of rows, each with a bar on the zoomed part of the time axis. */
export class Waterfall extends VirtualList {
  static override styles = [cardStyles, tableStyles, splitterStyles, styles].map(unsafeCSS);

  /** The user's choice. It is a property only so that the axis is measured again. */
  @property({ attribute: false }) nameWidth: number | undefined;
  @state() private axisWidth = 0;
  private gapStripes = "none";

  protected get kind(): TableKind {
    return "waterfall";
  }

  protected choose({ key }: TableRow): boolean {
    this.workspace.update({ selection: { frame: [key] } }, `click ${key}`);
    return true;
  }

  protected override enter({ key }: TableRow): void {
    this.workspace.update({ selection: { frame: [key] }, zoom: { frame: [key] } }, `click ${key}`);
  }

  protected override willUpdate(): void {
    this.gapStripes = stripesOf(this.page?.gaps ?? []);
  }

  protected override updated(changed: PropertyValues<this>): void {
    super.updated(changed);
    if (changed.has("nameWidth") || this.axisWidth === 0) this.measureAxis();
  }

  protected override resized(): void {
    super.resized();
    this.measureAxis();
  }

  private measureAxis(): void {
    this.axisWidth = this.renderRoot.querySelector(".head .lane")?.clientWidth ?? 0;
  }

  /** The ancestors of the first row in view, from the outermost. */
  private ancestorsAbove(): TableRow[] {
    const { rows = [], ancestors = [], first = 0 } = this.page ?? {};
    const path: TableRow[] = [];
    for (const row of [...ancestors, ...rows.slice(0, Math.max(this.rowsInView.first - first, 0) + 1)]) {
      while ((path.at(-1)?.branch?.depth ?? -1) >= (row.branch?.depth ?? 0)) path.pop();
      path.push(row);
    }
    return path.slice(0, -1);
  }

  /** The line is there as long as the list can scroll, so that the rows never move to make room for it. */
  private renderAncestors(): TemplateResult | typeof nothing {
    const { first, last } = this.rowsInView;
    if ((this.page?.count ?? 0) <= last - first - 1) return nothing;
    const path = this.ancestorsAbove();
    const nearest = path.slice(-Math.max(2, Math.floor(this.axisWidth / 110)));
    const link = (row: TableRow) =>
      html`<button aria-label=${row.name} title=${`${row.detail}: ${row.name}`} @click=${() => this.goToAncestor(row)}>${renderSwatch(row.color, this.palette)}<span class="label">${row.name}</span></button>`;
    return html`
      <nav class="ancestors" aria-label="Ancestors of the first row">
        <span>${path.length === 0 ? "At the top of the trace" : `Under${nearest.length < path.length ? " …" : ""}`}</span>${nearest.map(link)}
      </nav>
    `;
  }

  private goToAncestor(row: TableRow): void {
    this.choose(row);
    void this.revealSelection();
  }

  protected override render(): TemplateResult {
    return html`${this.renderAncestors()} ${this.renderList("Waterfall")} ${renderSplitter(this.workspace, "nameWidth", "left", "Width of the names")}`;
  }

  private renderGaps(): TemplateResult[] {
    return (this.page?.gaps ?? []).map(
      ({ from, to, label }) =>
        html`<span class="gap" title=${`A gap of ${label}`} ${styled(placed([from, to]))}></span>`,
    );
  }

  protected renderHead(): TemplateResult {
    return html`
      <div role="columnheader" class="name">
        <button @click=${() => this.openAll(true)}>Expand all</button>·<button @click=${() => this.openAll(false)}>Collapse all</button>
      </div>
      <div role="columnheader" class="lane" aria-label="Time">
        ${this.renderGaps()}
        ${ticksThatFit(this.page?.ticks ?? [], this.axisWidth).map(({ x, label }) => html`<span class="tick" ${styled({ left: percent(x) })}>${label}</span>`)}
      </div>
    `;
  }

  protected renderCells(row: TableRow): TemplateResult {
    return html`
      <div role="gridcell" class="name" title=${`${row.detail}: ${row.name}`}>
        ${this.renderTwisty(row)} ${renderSwatch(row.color, this.palette)}
        <span class="label">${row.name}</span> ${renderErrorMark(row)} ${renderSamplesMark(row)}
        ${row.badge ? html`<span class="badge" title="Children">${row.badge}</span>` : nothing}
        ${row.errorsBelow ? html`<span class="below failed" title="Under this span">${row.errorsBelow}</span>` : nothing}
        ${row.hitsBelow ? html`<span class="below" title="Under this span">${row.hitsBelow}</span>` : nothing}
        <span class="detail"><span>${row.detail}</span></span>
      </div>
      <div role="gridcell" class="lane" ${styled({ background: this.gapStripes })}>${row.bar ? this.renderBar(row, row.bar) : nothing}</div>
    `;
  }

  private renderBar(
    { color, isError, figures: [duration] }: TableRow,
    { extent, isTimed, events, critical }: NonNullable<TableRow["bar"]>,
  ): TemplateResult {
    const [from, to] = extent;
    // The duration goes where there is room: after the bar, before it, or else on it.
    const after = { left: percent(to) };
    const place = to < 0.88 ? after : { right: percent(1 - (from > 0.12 ? from : to)) };
    return html`
      ${to < 0 || from > 1 ? nothing : html`<span class="bar ${isError ? "failed" : ""} ${isTimed ? "" : "untimed"}" ${styled({ ...placed(extent), "--fill": fillOf(this.palette, color) })}></span>`}
      ${critical.map((part) => html`<span class="critical" ${styled(placed(part))}></span>`)}
      ${events.map((x) => html`<span class="event" title="Event" ${styled({ left: percent(x) })}></span>`)}
      <span class="duration ${to >= 0.88 && from <= 0.12 && isTimed ? "inside" : ""}" title=${duration?.exact ?? ""}
        ${styled({ ...place, "--on-fill": this.palette.text })}>${duration?.text}</span>
    `;
  }
}
