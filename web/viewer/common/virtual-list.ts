import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { query, state } from "lit/decorators.js";
import type { TableKind, TablePage, TableRow, ViewState } from "../../core/types.ts";
import { renderClickable } from "./clickable.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { Panel } from "./panel.ts";
import { styled } from "./styled.ts";

const ROW_HEIGHT = 26;
const SPARE_ROWS = 6;
/** Browsers limit an element's height to about 17 million pixels, so taller lists scale their scrolling. */
const TALLEST = 8_000_000;

/** Rows of one of the engine's tables, of which only those in view are asked for. */
export abstract class VirtualList extends Panel {
  @state() protected page: TablePage | undefined;
  /** The state that `page` is of. `shown` is ahead of it until the next page arrives. */
  protected pageState: ViewState | undefined;
  @query(".scroller") private scroller!: HTMLElement;

  // Kept, since reading them in the middle of an update would force a layout.
  private height = 0;
  private scrollOffset = 0;
  private isResorted = false;
  private revealed: number | null = null;
  /** The row that has the keyboard's cursor, if that row cannot be selected. */
  @state() private cursor: number | undefined;

  protected abstract get kind(): TableKind;
  /** Handles a click, or with `isStep` an arrow key that reached the row. Returns true if it selected the row. */
  protected abstract choose(row: TableRow, isStep: boolean): boolean;
  protected abstract renderHead(): TemplateResult;
  protected abstract renderCells(row: TableRow): TemplateResult;
  /** A double click, or Enter. */
  protected enter(row: TableRow, _isKey: boolean): void {
    this.choose(row, false);
  }
  protected point(_row: TableRow | undefined): void {}

  async openAll(areOpen: boolean): Promise<void> {
    await this.workspace.ask("openAllRows", this.kind, areOpen);
    await this.fetchPage();
  }

  protected async toggle({ branch, key }: TableRow): Promise<void> {
    // Focuses the list, because the clicked button may be removed with its row.
    this.scroller.focus({ preventScroll: true });
    // The list of spans toggles services, which have a name and no path.
    await this.workspace.ask("toggleRow", this.kind, this.kind === "spans" ? [key] : (branch?.path ?? []));
    await this.fetchPage();
  }

  protected override resized(): void {
    const selected = this.page?.selected ?? -1;
    const { first, last } = this.rowsInView;
    this.scrolled();
    if (selected >= first && selected <= last) this.reveal(selected);
  }

  private scrolled(): void {
    this.height = this.scroller.clientHeight;
    this.scrollOffset = this.scroller.scrollTop;
    void this.fetchPage();
  }

  protected get rowsInView(): { first: number; last: number } {
    const top = this.scrollOffset * this.gearing;
    return { first: Math.floor(top / ROW_HEIGHT), last: Math.ceil((top + this.height) / ROW_HEIGHT) - 2 };
  }

  /** Rows are indented from the shallowest in view, so a deep part of a tree has as much room as its top. */
  private get depthsInView(): Record<string, number> {
    const { rows = [], first: offset = 0 } = this.page ?? {};
    const { first, last } = this.rowsInView;
    const depths = rows.slice(Math.max(first - offset, 0), last + 1 - offset).map(({ branch }) => branch?.depth ?? 0);
    const least = this.kind === "spans" || depths.length === 0 ? 0 : Math.min(...depths);
    return { "--least-depth": least, "--levels": Math.max(least + 1, ...depths) - least };
  }

  /** Pixels of rows for each pixel of scrolling. It is above 1 only in a list that is taller than TALLEST. */
  private get gearing(): number {
    const full = (this.page?.count ?? 0) * ROW_HEIGHT;
    const room = this.height - ROW_HEIGHT;
    return full > TALLEST ? (full - room) / (TALLEST - room) : 1;
  }

  private readonly fetchPage = oneAtATime(async () => {
    if (this.height === 0) return;
    const first = Math.max(0, Math.floor((this.scrollOffset * this.gearing) / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(this.height / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const page = await this.workspace.ask("table", this.kind, first, count);
    if (!page) return;
    this.page = page;
    // The engine replies in order, so the state that it last applied is the page's.
    this.pageState = this.workspace.shown?.state;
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
        // After a sort, stay at the top and do not scroll to the selection.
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

  /** Also if it was selected already, and has been scrolled away from. */
  protected revealSelection(): Promise<void> {
    this.revealed = null;
    return this.workspace.settle().then(this.fetchPage);
  }

  /** A row that is far away goes to the middle, where what is around it can be seen. */
  private reveal(index: number): void {
    const { scrollTop, clientHeight } = this.scroller;
    const [top, now] = [index * ROW_HEIGHT, scrollTop * this.gearing];
    const nearest = Math.min(top, Math.max(now, top + 2 * ROW_HEIGHT - clientHeight));
    this.scroller.scrollTop =
      (Math.abs(nearest - now) > 3 * ROW_HEIGHT ? top - clientHeight / 2 : nearest) / this.gearing;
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
    if (event.key === "Enter") this.enter(row, true);
    else if (by !== 0) this.moveTo(row, index, true);
    else if (row.branch?.isOpen === (event.key === "ArrowLeft")) await this.toggle(row);
  }

  private moveTo(row: TableRow, index: number, isStep: boolean): void {
    this.cursor = this.choose(row, isStep) ? undefined : index;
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
        @scroll=${this.scrolled} @keydown=${this.step}>
        ${this.page ? html`<div class="row head" role="row">${this.renderHead()}</div>` : nothing}
        <div role="rowgroup" class="body" @pointerleave=${() => this.point(undefined)}
          ${styled({ height: `${Math.min(count * ROW_HEIGHT, TALLEST)}px`, "--top": `${top}px`, ...this.depthsInView })}>
          ${renderClickable(
            rows,
            (row) => row.key,
            (row, index) => this.renderRow(row, index),
            first,
          )}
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
        @click=${({ detail }: MouseEvent) => (detail < 2 ? this.moveTo(row, index, false) : this.enter(row, false))}
        @pointerenter=${({ pointerType }: PointerEvent) => pointerType === "mouse" && this.point(row)}>
        ${this.renderCells(row)}
      </div>
    `;
  }

  protected renderTwisty(row: TableRow): TemplateResult | typeof nothing {
    if (!row.branch) return nothing;
    const { depth, isOpen } = row.branch;
    return html`<span class="indent" ${styled({ "--depth": depth })}></span><button class="twisty" tabindex="-1" aria-label=${isOpen ? "Collapse" : "Expand"} ?disabled=${isOpen === null}
      @click=${onlyHere(() => this.toggle(row))}></button>`;
  }
}

/** Wraps the handler of a button in a row, so that the click does not also choose the row. */
export function onlyHere(act: () => unknown): (event: Event) => void {
  return (event) => {
    event.stopPropagation();
    act();
  };
}

export function renderSamplesMark({ hasSamples }: TableRow): TemplateResult | typeof nothing {
  return hasSamples
    ? html`<span class="samples-mark" role="img" aria-label="has samples" title="Has samples">•</span>`
    : nothing;
}

export function renderErrorMark({ isError }: { isError: boolean }): TemplateResult | typeof nothing {
  return isError ? html`<span class="error-mark" role="img" aria-label="error" title="Error">!</span>` : nothing;
}
