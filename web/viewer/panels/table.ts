import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Figure, TablePage, TableRow } from "../../engine/replies.ts";
import { oneAtATime } from "../one-at-a-time.ts";
import { Panel } from "../panel.ts";

import cardStyles from "./card.css";
import { renderSwatch } from "./card.ts";
import styles from "./table.css";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;

/**
 * The functions of a profile, its call tree, or the traces of a file. Only the rows in view are asked for. Fires `point` with the
 * group of the row under the pointer.
 */
export class Table extends Panel {
  static override styles = [unsafeCSS(cardStyles), unsafeCSS(styles)];

  /** Beside the graph, where there is room for short names only. */
  @property({ type: Boolean, reflect: true }) compact = false;

  @state() private page: TablePage | undefined;
  @query(".scroller") private scroller!: HTMLElement;

  // Kept, since reading them in the middle of an update would force a layout.
  private height = 0;
  private scrollOffset = 0;
  private isResorted = false;
  private revealed: number | null = null;

  private get isTree(): boolean {
    return !this.compact && this.shown.state.view === "tree";
  }

  private get listsTraces(): boolean {
    return this.shown.summary.traces !== null;
  }

  protected override resized(): void {
    this.height = this.clientHeight;
    this.scrollOffset = this.scroller.scrollTop;
    void this.fetchPage();
  }

  private readonly fetchPage = oneAtATime(async () => {
    if (this.height === 0) return;
    const first = Math.max(0, Math.floor(this.scrollOffset / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.height / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.page = (await this.workspace.ask("table", first, count, this.isTree)) ?? this.page;
  });

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("shown")) {
      const before = changed.get("shown");
      const { summary, state } = this.shown;
      if (before?.summary !== summary || before.state.sort !== state.sort || before.state.search !== state.search) {
        if (this.scrollOffset > 0) this.scroller.scrollTop = this.scrollOffset = 0;
        // A new order is for seeing what comes first, so it does not chase the selection.
        this.isResorted = before?.summary === summary && before.state.sort !== state.sort;
      } else {
        this.isResorted &&= before.state.selection === state.selection && before.state.trace === state.trace;
      }
      void this.fetchPage();
    }
    this.revealSelected();
  }

  private revealSelected(): void {
    const selected = this.page?.selected ?? null;
    if (selected === this.revealed) return;
    this.revealed = selected;
    if (selected === null || this.isResorted) return;
    const { scrollTop, clientHeight } = this.scroller;
    const top = selected * ROW_HEIGHT;
    this.scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight));
  }

  private async toggle(index: number): Promise<void> {
    await this.workspace.ask("toggleRow", index);
    await this.fetchPage();
  }

  private choose({ key, branch }: TableRow, mayClear: boolean): void {
    if (branch) {
      this.workspace.update({ selection: { frame: branch.path } });
      return;
    }
    if (this.listsTraces) {
      if (key !== this.shown.scene.subject) this.workspace.update({ trace: key, zoom: null, selection: null });
      return;
    }
    const { selection } = this.workspace.state;
    const isChosen = selection !== null && "function" in selection && selection.function === key;
    this.workspace.update({ selection: isChosen && mayClear ? null : { function: key } });
  }

  private sortBy(column: string): void {
    const descending = column === this.page?.sortedBy ? !this.isDescending : column !== "name";
    this.workspace.update({ sort: { column, descending } });
  }

  private get isDescending(): boolean {
    return this.shown.state.sort?.descending ?? true;
  }

  private async step(event: KeyboardEvent): Promise<void> {
    const by = { ArrowDown: 1, ArrowUp: -1, ...(this.isTree && { ArrowLeft: 0, ArrowRight: 0 }) }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    await this.workspace.settle();
    const selected = (await this.workspace.ask("table", 0, 0, this.isTree))?.selected ?? null;
    const index = selected === null ? 0 : Math.max(selected + by, 0);
    const row = (await this.workspace.ask("table", index, 1, this.isTree))?.rows[0];
    if (row && by !== 0) this.choose(row, false);
    else if (row?.branch?.isOpen === (event.key === "ArrowLeft")) await this.toggle(index);
  }

  private point(group: number | undefined): void {
    this.dispatchEvent(new CustomEvent("point", { detail: group }));
  }

  protected override render(): TemplateResult {
    const { columns = [], rows = [], count = 0, first = 0 } = this.page ?? {};
    return html`
      <div class="scroller ${this.listsTraces ? "traces" : "functions"} ${this.shown.state.compare ? "changes" : ""}" role=${this.isTree ? "treegrid" : "grid"} tabindex="0"
        aria-label=${this.listsTraces ? "Traces" : "Functions"} aria-rowcount=${count + 1}
        @scroll=${this.resized} @keydown=${this.step}>
        <div class="row head" role="row">${columns.map((column) => this.renderHeading(column))}</div>
        <div role="rowgroup" class="body" @pointerleave=${() => this.point(undefined)}
          style=${styleMap({ height: `${count * ROW_HEIGHT}px`, paddingTop: `${Math.min(first, count) * ROW_HEIGHT}px` })}>
          ${rows.map((row, offset) => this.renderRow(row, first + offset))}
        </div>
        ${this.page && count === 0 ? html`<p class="none">${this.shown.state.search ? "No function matches the search." : "No functions."}</p>` : nothing}
      </div>
    `;
  }

  private renderHeading({ id, title }: TablePage["columns"][number]): TemplateResult {
    const order = this.isDescending ? "descending" : "ascending";
    return html`
      <div role="columnheader" class=${id === "name" ? "name" : "figure"} aria-sort=${id === this.page?.sortedBy ? order : "none"}>
        <button ?disabled=${this.isTree} @click=${() => this.sortBy(id)}>${title}</button>
      </div>
    `;
  }

  private renderRow(row: TableRow, index: number): TemplateResult {
    return html`
      <div class="row" role="row" aria-rowindex=${index + 2} aria-selected=${index === this.page?.selected}
        aria-level=${row.branch ? row.branch.depth + 1 : nothing} aria-expanded=${row.branch?.isOpen ?? nothing}
        @click=${() => this.choose(row, true)}
        @pointerenter=${({ pointerType }: PointerEvent) => pointerType === "mouse" && this.point(row.group)}>
        ${row.figures.map((figure) => this.renderFigure(figure))}
        <div role="gridcell" class="name" title=${[row.name, row.detail].join("\n").trim()}>
          ${row.branch ? this.renderTwisty(row.branch, index) : nothing} ${renderSwatch(row.color, this.palette)}
          <span class="label">${this.compact ? row.briefName : row.name}</span>
          ${this.compact ? nothing : html`<span class="detail">${row.detail}</span>`}
        </div>
      </div>
    `;
  }

  private renderTwisty({ depth, isOpen }: NonNullable<TableRow["branch"]>, index: number): TemplateResult {
    const toggle = (event: Event) => {
      event.stopPropagation();
      void this.toggle(index);
    };
    return html`<button class="twisty" tabindex="-1" aria-label=${isOpen ? "Collapse" : "Expand"} ?disabled=${isOpen === null}
      style=${styleMap({ "--depth": depth })} @click=${toggle}></button>`;
  }

  private renderFigure({ text, exact, share, fraction }: Figure): TemplateResult {
    return html`
      <div role="gridcell" class="figure" title=${share ? `${exact} (${share})` : exact} style=${styleMap({ "--fraction": Math.abs(fraction) })}>
        <span>${text}</span> ${share && !this.compact ? html`<span class="share">${share}</span>` : nothing}
      </div>
    `;
  }
}
