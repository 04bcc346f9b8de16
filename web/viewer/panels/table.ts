import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Figure, TablePage, TableRow } from "../../engine/replies.ts";
import { oneAtATime } from "../one-at-a-time.ts";
import type { Palette } from "../palette.ts";
import type { Shown, Workspace } from "../workspace.ts";
import cardStyles from "./card.css";
import { renderSwatch } from "./card.ts";
import styles from "./table.css";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;

/**
 * The functions of a profile, or the traces of a file. Only the rows in view are asked for. Fires `point` with the
 * group of the row under the pointer.
 */
export class Table extends LitElement {
  static override styles = [unsafeCSS(cardStyles), unsafeCSS(styles)];

  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) shown!: Shown;
  @property({ attribute: false }) palette!: Palette;
  /** Beside the graph, where there is room for short names only. */
  @property({ type: Boolean, reflect: true }) compact = false;

  @state() private page: TablePage | undefined;
  @query(".scroller") private scroller!: HTMLElement;

  private readonly resizes = new ResizeObserver(() => this.measure());
  // Kept, since reading them in the middle of an update would force a layout.
  private height = 0;
  private scrollOffset = 0;
  private isResorted = false;
  private revealed: number | null = null;

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  private get listsTraces(): boolean {
    return this.shown.summary.traces !== null;
  }

  private measure(): void {
    this.height = this.clientHeight;
    this.scrollOffset = this.scroller.scrollTop;
    void this.fetchPage();
  }

  private readonly fetchPage = oneAtATime(async () => {
    if (this.height === 0) return;
    const first = Math.max(0, Math.floor(this.scrollOffset / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.height / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.page = (await this.workspace.ask("table", first, count)) ?? this.page;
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

  private choose(key: string, mayClear: boolean): void {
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
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    await this.workspace.settle();
    const selected = (await this.workspace.ask("table", 0, 0))?.selected ?? null;
    const row = (await this.workspace.ask("table", selected === null ? 0 : Math.max(selected + by, 0), 1))?.rows[0];
    if (row) this.choose(row.key, false);
  }

  private point(group: number | undefined): void {
    this.dispatchEvent(new CustomEvent("point", { detail: group }));
  }

  protected override render(): TemplateResult {
    const { columns = [], rows = [], count = 0, first = 0 } = this.page ?? {};
    return html`
      <div class="scroller ${this.listsTraces ? "traces" : "functions"}" role="grid" tabindex="0"
        aria-label=${this.listsTraces ? "Traces" : "Functions"} aria-rowcount=${count + 1}
        @scroll=${this.measure} @keydown=${this.step}>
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
        <button @click=${() => this.sortBy(id)}>${title}</button>
      </div>
    `;
  }

  private renderRow(row: TableRow, index: number): TemplateResult {
    return html`
      <div class="row" role="row" aria-rowindex=${index + 2} aria-selected=${index === this.page?.selected}
        @click=${() => this.choose(row.key, true)}
        @pointerenter=${({ pointerType }: PointerEvent) => pointerType === "mouse" && this.point(row.group)}>
        ${row.figures.map((figure) => this.renderFigure(figure))}
        <div role="gridcell" class="name" title=${[row.name, row.detail].join("\n").trim()}>
          ${renderSwatch(row.color, this.palette)}
          <span class="label">${this.compact ? row.briefName : row.name}</span>
          ${this.compact ? nothing : html`<span class="detail">${row.detail}</span>`}
        </div>
      </div>
    `;
  }

  private renderFigure({ text, exact, share, fraction }: Figure): TemplateResult {
    return html`
      <div role="gridcell" class="figure" title=${share ? `${exact} (${share})` : exact} style=${styleMap({ "--fraction": Math.abs(fraction) })}>
        <span>${text}</span> ${share && !this.compact ? html`<span class="share">${share}</span>` : nothing}
      </div>
    `;
  }
}
