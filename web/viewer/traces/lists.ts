// The three tables of spans that lead somewhere: a trace's spans by service, all traces, and all services.
import { html, nothing, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";
import type { TableKind, TableRow } from "../../engine/replies.ts";
import type { Actions } from "../actions.ts";
import { Table } from "../panels/table.ts";
import { onlyHere } from "../panels/virtual-list.ts";

abstract class SpanTable extends Table {
  @property({ attribute: false }) actions!: Actions;

  protected override readonly isNameFirst = true;

  protected override point(): void {}
}

export class SpanList extends SpanTable {
  protected override readonly label = "Spans by service";

  protected override get kind(): TableKind {
    return "spans";
  }

  protected override choose({ branch }: TableRow, index: number, isStep: boolean): boolean {
    const isSpan = branch?.isOpen === null;
    if (isSpan) this.workspace.update({ selection: { frame: branch.path }, focusSpan: null });
    else if (!isStep) void this.toggle(index);
    return isSpan;
  }

  protected override enter(row: TableRow, index: number): void {
    if (row.branch?.isOpen === null) this.actions.showSpan(row.key);
    else void this.toggle(index);
  }

  protected override renderChoices({ branch, key }: TableRow): TemplateResult | typeof nothing {
    if (branch?.isOpen !== null) return nothing;
    return html`<button class="choice" tabindex="-1" @click=${onlyHere(() => this.actions.showSpan(key))}>Show in the graph</button>`;
  }
}

export class TraceList extends SpanTable {
  /** The selector of a trace that waits for another to be compared with. */
  @state() private base: string | undefined;

  protected override readonly label = "Traces";

  protected override get kind(): TableKind {
    return "traces";
  }

  protected override choose({ link }: TableRow, _index: number, isStep: boolean): boolean {
    if (link && !isStep) this.actions.follow(link);
    return false;
  }

  private compare(selector: string): void {
    const { base } = this;
    this.base = base === undefined ? selector : undefined;
    if (base === undefined || base === selector) return;
    const compare = { base: { selector: base }, new: { selector } };
    this.workspace.update({ view: "flame", compare, selector: "", search: "", zoom: null, selection: null });
  }

  protected override renderChoices({ selector }: TableRow): TemplateResult {
    const other = this.base === selector ? "The base: now choose another" : "Compare with the base";
    return html`<button class="choice ${this.base === undefined ? "" : "shown"}" aria-pressed=${this.base === selector}
      @click=${onlyHere(() => this.compare(selector))}>${this.base === undefined ? "Compare…" : other}</button>`;
  }
}

export class ServiceTable extends SpanTable {
  protected override readonly label = "Latency";

  protected override get kind(): TableKind {
    return "services";
  }

  protected override choose({ link, key }: TableRow, _index: number, isStep: boolean): boolean {
    if (isStep) return false;
    if (link) this.actions.follow(link);
    else this.workspace.update({ drill: [...this.shown.state.drill, key], search: "" });
    return false;
  }

  // The first click of two has already moved on to other rows.
  protected override enter(row: TableRow, index: number, isKey: boolean): void {
    if (isKey) this.choose(row, index, false);
  }

  protected override render(): TemplateResult {
    return this.renderList(this.label, this.page?.columns.length === 2 ? "of-spans" : "");
  }
}
