import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, state } from "lit/decorators.js";
import type { SourceCall, SourcePanel, SourceRow } from "../../core/types.ts";
import { messageOf } from "../../engine/errors.ts";
import type { Actions } from "../common/actions.ts";
import controlStyles from "../common/controls.css";
import { chosenValue } from "../common/controls.ts";
import { icon, iconButton } from "../common/icons.ts";
import { Panel } from "../common/panel.ts";
import type { SourceShelf } from "../common/source-shelf.ts";
import { styled } from "../common/styled.ts";
import { jetBrainsLink, vsCodeLink } from "./editor-links.ts";
import { type Token, tokensOf } from "./highlight.ts";
import styles from "./source.css";

/** A line that a finding points at. */
export interface PointedLine {
  function: string;
  line: number;
}

/** The selected function's source, with the cost of each line. */
export class SourceView extends Panel {
  static override styles = [controlStyles, styles].map(unsafeCSS);

  @property({ attribute: false }) actions!: Actions;
  @property({ attribute: false }) shelf!: SourceShelf;
  @property({ attribute: false }) pointed: PointedLine | undefined;

  /** Null if the selection is no function. */
  @state() private panel: SourcePanel | null | undefined;
  @state() private line = 0;
  private tokens: Token[][] = [];

  private readonly fetch = this.fetcher(() => this.load(), ["selection"], ["shelf"]);

  private async load(): Promise<void> {
    const supply = this.shelf.supplierFor(this.shown.summary);
    let panel = await this.workspace.ask("source", []);
    try {
      const supplied = panel?.file ? await supply?.([panel.file]) : undefined;
      if (supplied?.length) panel = await this.workspace.ask("source", supplied);
    } catch (fault) {
      panel?.warnings.push(`${this.shelf.folder?.name}: ${messageOf(fault)}`);
    }
    if (panel === undefined) return;
    this.tokens = panel ? tokensOf(panel.rows, panel.plainPath) : [];
    this.panel = panel;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { panel, pointed } = this;
    if (changed.has("panel") || changed.has("pointed"))
      this.line = pointed && pointed.function === panel?.function ? pointed.line : (panel?.hottest ?? 0);
  }

  protected override updated(changed: PropertyValues): void {
    this.fetch(changed);
    if (changed.has("panel") || changed.has("pointed")) this.scrollToLine("centre");
  }

  /** Not `scrollIntoView`, which would scroll the host's page too. */
  private scrollToLine(how: "centre" | "if hidden"): void {
    const lines = this.renderRoot.querySelector(".lines");
    const row = this.renderRoot.querySelector<HTMLElement>("[aria-current=true]");
    if (!lines || !row) return;
    const top = row.offsetTop - lines.scrollTop;
    if (how === "centre" || top < row.offsetHeight || top > lines.clientHeight - 2 * row.offsetHeight)
      lines.scrollTop = row.offsetTop - lines.clientHeight / 2;
  }

  private async step(event: KeyboardEvent): Promise<void> {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") event.stopPropagation();
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const rows = this.panel?.rows ?? [];
    this.line = rows[rows.findIndex(({ line }) => line === this.line) + by]?.line || this.line;
    await this.updateComplete;
    this.scrollToLine("if hidden");
  }

  private renderCall({ function: name, briefName, total }: SourceCall): TemplateResult {
    const go = (event: Event) => {
      event.stopPropagation();
      this.actions.update({ selection: { function: name } }, "jump");
    };
    return html`<button class="call" title=${`Go to ${name}`} @click=${go}>${briefName} <span>${total}</span></button>`;
  }

  private renderRow({ line, text, followsGap, figures, heat, calls }: SourceRow, index: number): TemplateResult {
    const code = this.tokens[index]?.map(({ text, kind }) => (kind ? html`<span class=${kind}>${text}</span>` : text));
    const choose = () => {
      this.line = line || this.line;
    };
    return html`
      <tr class=${followsGap ? "after-gap" : ""} aria-current=${line === this.line && line > 0} ${styled({ "--heat": heat })} @click=${choose}>
        ${figures.map(({ text, exact, share }) => html`<td class="figure" title=${`${exact} ${share}`.trim()}>${text}</td>`)}
        <th scope="row">${line || ""}</th>
        <td class="code">${line === 0 ? html`<em>${text}</em>` : html`<code>${code}</code>`}${calls.map((call) => this.renderCall(call))}</td>
      </tr>
    `;
  }

  private renderLinks({ path, plainPath }: SourcePanel): TemplateResult {
    const { line } = this;
    const { projectRoot = "" } = this.workspace.preferences;
    const target = {
      recorded: plainPath,
      relative: path,
      folderName: this.shelf.folder?.name ?? "",
      root: projectRoot,
      line,
    };
    const link = (label: string, href: string | undefined) =>
      href
        ? html`<a href=${href} title=${`Open line ${line} in ${label}`}>${label}</a>`
        : html`<span class="unlinked" title="Type the project's path to use this link">${label}</span>`;
    const setRoot = (event: Event) => {
      this.workspace.prefer({ projectRoot: chosenValue(event).trim() });
      this.requestUpdate();
    };
    return html`
      <button @click=${() => this.actions.copy(`${path || plainPath}:${line}`)}>Copy file:line</button>
      ${link("VS Code", vsCodeLink(target))} ${link("JetBrains", jetBrainsLink(target))}
      <input type="text" aria-label="The project's path on this machine" placeholder="Project's path" title="Where the project is on this machine, for the links to editors" spellcheck="false"
        .value=${projectRoot} @input=${setRoot} @keydown=${(event: KeyboardEvent) => event.key === "Enter" && event.stopPropagation()} />
    `;
  }

  private renderListing({ file, hasText, warnings, headings, rows }: SourcePanel): TemplateResult {
    const { folder } = this.shelf;
    const missing = folder
      ? `${folder.name} has no file that matches ${file}.`
      : "To see the code, drop the project's folder here.";
    return html`
      ${warnings.map((warning) => html`<p class="warning">${icon("warning")}${warning}</p>`)}
      ${hasText || !file ? nothing : html`<p class="hint">${missing}</p>`}
      <div class="lines" tabindex="0" role="group" aria-label="Lines" ?hidden=${rows.length === 0} @keydown=${this.step}>
        <table>
          <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}<th scope="col">Line</th><th scope="col" class="code">Code, and what it calls</th></tr></thead>
          <tbody>${rows.map((row, index) => this.renderRow(row, index))}</tbody>
        </table>
      </div>
    `;
  }

  protected override render(): TemplateResult {
    const { panel, line } = this;
    const place = panel?.file && line > 0 ? `${panel.path || panel.plainPath}:${line}` : "";
    return html`
      <section aria-label="Source">
        <header>
          <h2 title=${panel?.function ?? ""}>${panel?.function ?? "Source"}</h2>
          <span class="place" title=${place}><bdi>${place}</bdi></span>
          ${panel && place ? this.renderLinks(panel) : nothing}
          ${iconButton("open", "Choose the folder of source", this.actions.pickSourceFolder)}
          ${iconButton("close", "Hide the source", this.actions.toggleSource)}
        </header>
        ${panel ? this.renderListing(panel) : nothing}
        ${panel === null ? html`<p class="hint">Select a function to see its source.</p>` : nothing}
      </section>
    `;
  }
}
