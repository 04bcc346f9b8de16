import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import type { TableKind, TablePage, TableRow } from "../../engine/replies.ts";
import { oneAtATime } from "../one-at-a-time.ts";
import { Panel } from "../panel.ts";
import { styled } from "../styled.ts";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;
/** Browsers cut an element off at some 17 million pixels, so beyond this the scrollbar is a scale model. */
const TALLEST = 8_000_000;

/** Rows of one of the engine's tables, of which only those in view are asked for. */
export abstract class VirtualList extends Panel {
  @state() protected page: TablePage | undefined;
  @query(".scroller") private scroller!: HTMLElement;

  // Kept, since reading them in the middle of an update would force a layout.
  private height = 0;
  private scrollOffset = 0;
  private isResorted = false;
  private revealed: number | null = null;
  /** Where the keys are, on a row that cannot be the selection. */
  @state() private cursor: number | undefined;

  protected abstract get kind(): TableKind;
  /** A click, or with `isStep` an arrow key that has come to the row. Says whether that selected it. */
  protected abstract choose(row: TableRow, index: number, isStep: boolean): boolean;
  protected abstract renderHead(): TemplateResult;
  protected abstract renderCells(row: TableRow, index: number): TemplateResult;
  /** A double click, or Enter. */
  protected enter(row: TableRow, index: number, _isKey: boolean): void {
    this.choose(row, index, false);
  }
  protected point(_row: TableRow | undefined): void {}

  async openAll(areOpen: boolean): Promise<void> {
    await this.workspace.ask("openAllRows", this.kind, areOpen);
    await this.fetchPage();
  }

  protected async toggle(index: number): Promise<void> {
    // The button that was clicked may go with its row.
    this.scroller.focus({ preventScroll: true });
    await this.workspace.ask("toggleRow", this.kind, index);
    await this.fetchPage();
  }

  protected override resized(): void {
    this.height = this.scroller.clientHeight;
    this.scrollOffset = this.scroller.scrollTop;
    void this.fetchPage();
  }

  /** How many pixels of rows go by for each that is scrolled. */
  private get gearing(): number {
    const full = (this.page?.count ?? 0) * ROW_HEIGHT;
    const room = this.height - ROW_HEIGHT;
    return full > TALLEST ? (full - room) / (TALLEST - room) : 1;
  }

  private readonly fetchPage = oneAtATime(async () => {
    if (this.height === 0) return;
    const first = Math.max(0, Math.floor((this.scrollOffset * this.gearing) / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.height / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.page = (await this.workspace.ask("table", this.kind, first, count)) ?? this.page;
  });

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("shown")) {
      const before = changed.get("shown");
      const { summary, state } = this.shown;
      const isOtherList =
        before?.summary !== summary ||
        (["sort", "search", "drill", "trace"] as const).some((key) => before.state[key] !== state[key]);
      if (isOtherList) {
        if (this.scrollOffset > 0) this.scroller.scrollTop = this.scrollOffset = 0;
        this.cursor = undefined;
        // A new order is for seeing what comes first, so it does not chase the selection.
        this.isResorted = before?.summary === summary && before.state.sort !== state.sort;
      } else {
        this.isResorted &&= before.state.selection === state.selection;
      }
      void this.fetchPage();
    }
    const selected = this.page?.selected ?? null;
    if (selected !== this.revealed && selected !== null && !this.isResorted) this.reveal(selected);
    this.revealed = selected;
  }

  private reveal(index: number): void {
    const { scrollTop, clientHeight } = this.scroller;
    const top = index * ROW_HEIGHT;
    const wanted = Math.min(top, Math.max(scrollTop * this.gearing, top + 2 * ROW_HEIGHT - clientHeight));
    this.scroller.scrollTop = wanted / this.gearing;
  }

  private async step(event: KeyboardEvent): Promise<void> {
    const isTree = this.page?.rows[0]?.branch !== undefined;
    const isOwnEnter = event.target === this.scroller && this.kind !== "functions" && this.kind !== "tree";
    const by = {
      ArrowDown: 1,
      ArrowUp: -1,
      ...(isTree && { ArrowLeft: 0, ArrowRight: 0 }),
      ...(isOwnEnter && { Enter: 0 }),
    }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    await this.workspace.settle();
    const at = this.cursor ?? (await this.workspace.ask("table", this.kind, 0, 0))?.selected ?? null;
    const index = at === null ? 0 : Math.max(at + by, 0);
    const row = (await this.workspace.ask("table", this.kind, index, 1))?.rows[0];
    if (!row) return;
    if (event.key === "Enter") this.enter(row, index, true);
    else if (by !== 0) this.moveTo(row, index, true);
    else if (row.branch?.isOpen === (event.key === "ArrowLeft")) await this.toggle(index);
  }

  private moveTo(row: TableRow, index: number, isStep: boolean): void {
    this.cursor = this.choose(row, index, isStep) ? undefined : index;
    if (isStep) this.reveal(index);
  }

  protected renderList(label: string, classes = ""): TemplateResult {
    const { rows = [], count = 0, first = 0, note = "" } = this.page ?? {};
    const active = this.cursor ?? this.page?.selected ?? -1;
    const hasActive = active >= first && active < first + rows.length;
    const top = Math.min(first, count) * ROW_HEIGHT - this.scrollOffset * (this.gearing - 1);
    return html`
      <div class="scroller ${this.kind} ${classes}" role=${rows[0]?.branch ? "treegrid" : "grid"} tabindex="0"
        aria-label=${label} aria-rowcount=${count + 1} aria-activedescendant=${hasActive ? `row-${active}` : nothing}
        @scroll=${this.resized} @keydown=${this.step}>
        <div class="row head" role="row">${this.renderHead()}</div>
        <div role="rowgroup" class="body" @pointerleave=${() => this.point(undefined)}
          ${styled({ height: `${Math.min(count * ROW_HEIGHT, TALLEST)}px`, "--top": `${top}px` })}>
          ${rows.map((row, offset) => this.renderRow(row, first + offset))}
        </div>
        ${this.page && count === 0 ? html`<p class="none">${note}</p>` : nothing}
      </div>
      ${note && count > 0 ? html`<p class="note" role="status">${note}</p>` : nothing}
    `;
  }

  private renderRow(row: TableRow, index: number): TemplateResult {
    return html`
      <div class="row ${row.isFaded ? "faded" : ""} ${index === this.cursor ? "cursor" : ""}" id="row-${index}" role="row" aria-rowindex=${index + 2}
        aria-selected=${index === this.page?.selected}
        aria-level=${row.branch ? row.branch.depth + 1 : nothing} aria-expanded=${row.branch?.isOpen ?? nothing}
        @click=${({ detail }: MouseEvent) => (detail < 2 ? this.moveTo(row, index, false) : this.enter(row, index, false))}
        @pointerenter=${({ pointerType }: PointerEvent) => pointerType === "mouse" && this.point(row)}>
        ${this.renderCells(row, index)}
      </div>
    `;
  }

  protected renderTwisty({ depth, isOpen }: NonNullable<TableRow["branch"]>, index: number): TemplateResult {
    return html`<button class="twisty" tabindex="-1" aria-label=${isOpen ? "Collapse" : "Expand"} ?disabled=${isOpen === null}
      ${styled({ "--depth": depth })} @click=${onlyHere(() => this.toggle(index))}></button>`;
  }
}

/** A click on a button in a row is not one on the row. */
export function onlyHere(act: () => unknown): (event: Event) => void {
  return (event) => {
    event.stopPropagation();
    act();
  };
}

export function renderErrorMark({ isError }: { isError: boolean }): TemplateResult | typeof nothing {
  return isError ? html`<span class="error-mark" role="img" aria-label="error" title="Error">!</span>` : nothing;
}
