import type { TemplateResult } from "lit";
import type { TableKind, TableRow } from "../../../core/types.ts";
import { SpanTable } from "../../common/span-table.ts";

/** The latency of all services, of one's operations, or of one operation's slowest spans. */
export class ServiceTable extends SpanTable {
  protected override readonly label = "Latency";

  protected override get kind(): TableKind {
    return "services";
  }

  protected override choose({ link, key }: TableRow, isStep: boolean): boolean {
    if (isStep) return false;
    if (link) this.actions.follow(link);
    else this.workspace.update({ drill: [...(this.pageState?.drill ?? []), key], search: "" });
    return false;
  }

  // Ignores a double click, whose first click has already drilled down to other rows.
  protected override enter(row: TableRow, isKey: boolean): void {
    if (isKey) this.choose(row, false);
  }

  protected override render(): TemplateResult {
    return this.renderList(this.label, this.page?.columns.length === 2 ? "of-spans" : "");
  }
}
