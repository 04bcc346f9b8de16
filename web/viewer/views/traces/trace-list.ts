import { html, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import type { TableKind, TableRow } from "../../../core/types.ts";
import { compareSelectors } from "../../common/comparing.ts";
import { SpanTable } from "../../common/span-table.ts";
import { onlyHere } from "../../common/virtual-list.ts";

export class TraceList extends SpanTable {
  /** The selector of the trace that was picked as the base, until a second one is picked. */
  @state() private base: string | undefined;

  protected override readonly label = "Traces";

  protected override get kind(): TableKind {
    return "traces";
  }

  protected override choose({ link }: TableRow, isStep: boolean): boolean {
    if (link && !isStep) this.actions.follow(link);
    return false;
  }

  private compare(selector: string): void {
    const { base } = this;
    this.base = base === undefined ? selector : undefined;
    if (base === undefined || base === selector) return;
    void compareSelectors(this.workspace, base, selector, { search: "" });
  }

  protected override renderChoices({ selector }: TableRow): TemplateResult {
    // Beside a profile, comparisons are of its samples.
    if (this.shown.summary.hasProfile) return html``;
    const other = this.base === selector ? "The base: now choose another" : "Compare with the base";
    return html`<button class="choice ${this.base === undefined ? "" : "shown"}" aria-pressed=${this.base === selector}
      @click=${onlyHere(() => this.compare(selector))}>${this.base === undefined ? "Compare…" : other}</button>`;
  }
}
