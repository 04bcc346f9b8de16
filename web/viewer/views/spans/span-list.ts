import { html, nothing, type TemplateResult } from "lit";
import type { TableKind, TableRow } from "../../../core/types.ts";
import { SpanTable } from "../../common/span-table.ts";
import { onlyHere } from "../../common/virtual-list.ts";

/** One trace's spans, by service. */
export class SpanList extends SpanTable {
  protected override readonly label = "Spans by service";

  protected override get kind(): TableKind {
    return "spans";
  }

  protected override choose(row: TableRow, isStep: boolean): boolean {
    const { branch } = row;
    const isSpan = branch?.isOpen === null;
    if (isSpan) this.workspace.update({ selection: { frame: branch.path }, focusSpan: null });
    else if (!isStep) void this.toggle(row);
    return isSpan;
  }

  protected override enter(row: TableRow): void {
    if (row.branch?.isOpen === null) this.actions.showSpan(row.key);
    else void this.toggle(row);
  }

  protected override renderChoices({ branch, key }: TableRow): TemplateResult | typeof nothing {
    if (branch?.isOpen !== null) return nothing;
    return html`<button class="choice" tabindex="-1" @click=${onlyHere(() => this.actions.showSpan(key))}>Show in the graph</button>`;
  }
}
