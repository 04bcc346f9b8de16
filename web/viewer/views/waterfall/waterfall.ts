import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { fillOf } from "../../../colors/palette.ts";
import type { TableKind, TableRow } from "../../../core/types.ts";
import cardStyles from "../../common/card.css";
import { renderSwatch } from "../../common/card.ts";
import { styled } from "../../common/styled.ts";
import tableStyles from "../../common/table.css";
import { renderErrorMark, renderSamplesMark, VirtualList } from "../../common/virtual-list.ts";
import { clamp } from "../../graph/camera.ts";
import styles from "./waterfall.css";

const percent = (x: number) => `${100 * clamp(x, 0, 1)}%`;
const placed = ([from, to]: readonly [number, number]) => ({ left: percent(from), right: percent(1 - to) });

/** One trace as a tree of rows, each with a bar on the zoomed part of the time axis. */
export class Waterfall extends VirtualList {
  static override styles = [cardStyles, tableStyles, styles].map(unsafeCSS);

  protected get kind(): TableKind {
    return "waterfall";
  }

  protected choose({ key }: TableRow): boolean {
    this.workspace.update({ selection: { frame: [key] } }, "click");
    return true;
  }

  protected override enter({ key }: TableRow): void {
    this.workspace.update({ selection: { frame: [key] }, zoom: { frame: [key] } }, "click");
  }

  protected override render(): TemplateResult {
    return this.renderList("Waterfall");
  }

  protected renderHead(): TemplateResult {
    return html`
      <div role="columnheader" class="name">
        <button @click=${() => this.openAll(true)}>Expand all</button>·<button @click=${() => this.openAll(false)}>Collapse all</button>
      </div>
      <div role="columnheader" class="lane" aria-label="Time">
        ${this.page?.ticks.map(({ x, label }) => html`<span class="tick" ${styled({ left: percent(x) })}>${label}</span>`)}
      </div>
    `;
  }

  protected renderCells(row: TableRow): TemplateResult {
    return html`
      <div role="gridcell" class="name" title=${`${row.detail}: ${row.name}`}>
        ${this.renderTwisty(row)} ${renderSwatch(row.color, this.palette)}
        <span class="label">${row.name}</span> ${renderErrorMark(row)} ${renderSamplesMark(row)}
        ${row.badge ? html`<span class="badge" title="Children">${row.badge}</span>` : nothing}
        <span class="detail">${row.detail}</span>
      </div>
      <div role="gridcell" class="lane">${row.bar ? this.renderBar(row, row.bar) : nothing}</div>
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
