import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { property } from "lit/decorators.js";
import type { Figure, TableKind, TablePage, TableRow } from "../../core/types.ts";
import cardStyles from "./card.css";
import { renderSwatch } from "./card.ts";
import { renderCodeName } from "./controls.ts";
import { styled } from "./styled.ts";
import styles from "./table.css";
import type { ViewModel } from "./view-parts.ts";
import { renderErrorMark, renderSamplesMark, VirtualList } from "./virtual-list.ts";

/**
 * A table of figures that sorts by its headings. Unless a subclass says otherwise, it shows a profile's functions or
 * its call tree. Fires `point` with the group of the row under the pointer.
 */
export class Table extends VirtualList {
  static override styles = [unsafeCSS(cardStyles), unsafeCSS(styles)];

  /** Beside the graph, where there is room for short names only. */
  @property({ type: Boolean, reflect: true }) compact = false;

  protected readonly label: string = "Functions";
  protected readonly isNameFirst: boolean = false;

  protected get kind(): TableKind {
    return !this.compact && this.shown.state.view === "tree" ? "tree" : "functions";
  }

  protected choose({ key, branch }: TableRow, isStep: boolean): boolean {
    const { selection } = this.workspace.state;
    const isChosen = selection !== null && "function" in selection && selection.function === key;
    const byFunction = isChosen && !isStep ? null : { function: key };
    this.workspace.update({ selection: branch ? { frame: branch.path } : byFunction });
    return true;
  }

  protected override point(row: TableRow | undefined): void {
    this.dispatchEvent(new CustomEvent("point", { detail: row?.group }));
  }

  /** Buttons at the end of a row's name. */
  protected renderChoices(_row: TableRow): TemplateResult | typeof nothing {
    return nothing;
  }

  private sortBy(column: string): void {
    const descending = column === this.page?.sortedBy ? !this.page.isDescending : column !== "name";
    this.workspace.update({ sort: { column, descending } });
  }

  protected override render(): TemplateResult {
    const hasOwn = this.page?.columns.some(({ id }) => id.startsWith("own"));
    return this.renderList(
      this.label,
      `${!this.isNameFirst && this.shown.state.compare ? "changes" : ""} ${hasOwn ? "with-own" : ""}`,
    );
  }

  private inOrder(figures: TemplateResult[], name: TemplateResult | undefined): TemplateResult {
    return this.isNameFirst ? html`${name}${figures}` : html`${figures}${name}`;
  }

  protected renderHead(): TemplateResult {
    const headings = this.page?.columns.map((column) => this.renderHeading(column)) ?? [];
    return this.inOrder(headings.slice(0, -1), headings.at(-1));
  }

  private renderHeading({ id, title }: TablePage["columns"][number]): TemplateResult {
    const order = this.page?.isDescending ? "descending" : "ascending";
    return html`
      <div role="columnheader" class=${id === "name" ? "name" : "figure"} aria-sort=${id === this.page?.sortedBy ? order : "none"}>
        <button ?disabled=${this.kind === "tree"} @click=${() => this.sortBy(id)}>${title}</button>
      </div>
    `;
  }

  protected renderCells(row: TableRow): TemplateResult {
    const text = this.compact ? row.briefName : row.name;
    const isCode = !this.isNameFirst && this.shown.summary.hasProfile;
    const name = html`
      <div role="gridcell" class="name" title=${[row.name, row.detail].join("\n").trim()}>
        ${this.renderTwisty(row)} ${renderSwatch(row.color, this.palette)}
        <span class="label">${isCode ? renderCodeName(text) : text}</span>
        ${renderErrorMark(row)} ${renderSamplesMark(row)} ${row.badge ? html`<span class="badge">${row.badge}</span>` : nothing}
        ${this.compact ? nothing : html`<span class="detail">${row.detail}</span>`} ${this.renderChoices(row)}
      </div>
    `;
    return this.inOrder(
      row.figures.map((figure) => this.renderFigure(figure)),
      name,
    );
  }

  private renderFigure({ text, exact, share, fraction }: Figure): TemplateResult {
    return html`
      <div role="gridcell" class="figure" title=${share ? `${exact} (${share})` : exact} ${styled({ "--fraction": Math.abs(fraction) })}>
        <span>${text}</span> ${share && !this.compact ? html`<span class="share">${share}</span>` : nothing}
      </div>
    `;
  }
}

export function renderFullTable({ workspace, shown, palette }: ViewModel): TemplateResult {
  return html`<flamelet-table .workspace=${workspace} .shown=${shown} .palette=${palette}></flamelet-table>`;
}
