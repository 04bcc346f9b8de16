import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { ExportFormat } from "../../contract/types.ts";
import type { Summary, ViewState } from "../../core/types.ts";
import { messageOf } from "../../engine/errors.ts";
import { webHost } from "../../engine/remote-engine.ts";
import { exportOf, exportParts, extensions, type Wishes } from "../../share/exports.ts";
import { LARGEST_LINKED_KB, linkTo } from "../../share/link.ts";
import { reportOf } from "../../share/report.ts";
import { pngOf, save } from "../../share/save.ts";
import { originalTitle, stemFor } from "../../share/titles.ts";
import { unfiltered } from "../../state/view-state.ts";
import controlStyles from "../common/controls.css";
import dialogStyles from "../common/dialogs.css";
import { icon } from "../common/icons.ts";
import { Panel } from "../common/panel.ts";
import type { SourceShelf } from "../common/source-shelf.ts";
import { subjectOf } from "../common/views.ts";
import styles from "./share.css";

const TOO_LARGE = "too large";

const exports = {
  svg: "SVG",
  png: "PNG",
  csv: "CSV",
  folded: "Folded",
  pprof: "pprof",
  speedscope: "speedscope",
} as const;

function contentsOf({ traces, hasProfile }: Summary, isRedacted: boolean, withSource: boolean): string[] {
  const ofSpans = [
    "Every span that is open, whatever is filtered: its ids, times, service and name.",
    isRedacted
      ? "No attributes, events, links, error messages or file names. A name stays as it is, even if it is a URL or a query."
      : "All attributes, events, links, error messages and stacks, and the files' names.",
  ];
  const ofProfile = [
    "Every sample that is open, whatever is filtered, with its functions' names and lines.",
    isRedacted
      ? "Numbered stand-ins for label values, source paths and file names; no comments."
      : "All labels and their values, source paths, comments, and the files' names.",
    withSource
      ? "Source code: the five lines before and after each line that has cost and its function's declaration, and no others."
      : `No source code${isRedacted ? ", which a redacted file never holds" : ""}.`,
  ];
  const ofView = isRedacted
    ? `This view, without its search${traces ? " or any filter on attributes" : ""}.`
    : "This view: its zoom, search, filters and comparison.";
  return [...(traces ? ofSpans : []), ...(hasProfile ? ofProfile : []), ofView];
}

/** The dialog that saves a report, a snapshot or an export. */
export class Share extends Panel {
  static override styles = [controlStyles, dialogStyles, styles].map(unsafeCSS);

  @property({ attribute: false }) shelf!: SourceShelf;
  @property({ attribute: false }) linkBase: string | undefined;

  @state() private isRedacted = false;
  @state() private wantsSource = false;
  @state() private message = "";
  /** The link that was made, or TOO_LARGE. */
  @state() private link = "";
  @state() private isBusy = false;
  @query("dialog") private dialog!: HTMLDialogElement;
  @query("form") private form!: HTMLFormElement;

  async show(): Promise<void> {
    this.message = this.link = "";
    await this.updateComplete;
    this.dialog.showModal();
    this.form.querySelector("input")?.focus();
  }

  private field(name: string): string {
    return String(new FormData(this.form).get(name) ?? "");
  }

  /** Runs work with the form's wishes, and shows the message that it returns, or `failure` and the cause. */
  private async write(redact: boolean, failure: string, work: (wishes: Wishes) => Promise<string>): Promise<void> {
    [this.isBusy, this.message, this.link] = [true, "Writing…", ""];
    try {
      await this.workspace.settle();
      this.message = await work({ title: this.field("title"), note: this.field("note"), redact });
    } catch (fault) {
      this.message = `${failure} ${messageOf(fault)}`;
    }
    this.isBusy = false;
  }

  private saveAs(extension: string, make: (wishes: Wishes) => Promise<BlobPart>, isRedacted = false): Promise<void> {
    const stem = isRedacted ? "redacted" : stemFor(this.shown.summary, this.workspace.state.compare);
    let loss = "";
    const onLoss = (message: string) => {
      loss = message;
    };
    return this.write(isRedacted, "Nothing was saved.", async (wishes) => {
      save(await make({ ...wishes, onLoss }), stem + extension);
      return `Saved ${stem}${extension}. ${loss}`;
    });
  }

  private get withSource(): boolean {
    return this.wantsSource && !this.isRedacted;
  }

  private withSourceWishes(wishes: Wishes): Wishes {
    return { ...wishes, withSource: this.withSource, supply: this.shelf.supplierFor(this.shown.summary) };
  }

  private saveReport(): Promise<void> {
    const { workspace } = this;
    return this.saveAs(
      ".html",
      (wishes) => reportOf(webHost, workspace, this.shown.summary, workspace.state, this.withSourceWishes(wishes)),
      this.isRedacted,
    );
  }

  private saveSnapshot(): Promise<void> {
    return this.saveAs(
      extensions.snapshot,
      (wishes) => exportOf(this.workspace, "snapshot", this.workspace.state, this.withSourceWishes(wishes)),
      this.isRedacted,
    );
  }

  private copyLink(): Promise<void> {
    const { workspace } = this;
    return this.write(this.isRedacted, "No link was made.", async (wishes) => {
      const snapshot = await exportOf(workspace, "snapshot", workspace.state, this.withSourceWishes(wishes));
      const name = wishes.redact ? "redacted" : originalTitle(this.shown.summary, workspace.state.compare);
      this.link = linkTo(this.linkBase ?? "", snapshot, name) ?? TOO_LARGE;
      return this.copied(this.link);
    });
  }

  private async copied(link: string): Promise<string> {
    if (link === TOO_LARGE) return `This is too large for a link, which holds ${LARGEST_LINKED_KB} KB when packed.`;
    const reach = link.startsWith("file:") ? " This page is a local file, so the link works only on this machine." : "";
    try {
      await navigator.clipboard.writeText(link);
      return `Copied. The data is in the link itself, and is sent to no server.${reach}`;
    } catch {
      return `The browser did not allow copying. Copy the link from here.${reach}`;
    }
  }

  private renderLink(): TemplateResult | typeof nothing {
    if (this.link === TOO_LARGE)
      return html`<button type="button" @click=${this.saveReport}>Save a report instead</button>`;
    const selectAll = ({ target }: Event) => (target as HTMLInputElement).select();
    return this.link
      ? html`<input class="link" aria-label="Link" readonly .value=${this.link} @focus=${selectAll} />`
      : nothing;
  }

  private stateToExport(): ViewState {
    const { state } = this.workspace;
    return this.field("filtered") ? state : unfiltered(state);
  }

  private saveExport(format: ExportFormat | "png"): Promise<void> {
    return this.saveAs(format === "png" ? ".png" : extensions[format], async (wishes) => {
      if (format === "png") return pngOf(await exportOf(this.workspace, "svg", this.stateToExport(), wishes));
      return new Blob(await exportParts(this.workspace, format, this.stateToExport(), wishes));
    });
  }

  protected override render(): TemplateResult {
    const { summary, state } = this.shown;
    const subject = subjectOf(summary, state.view);
    const redact = ({ target }: Event) => {
      this.isRedacted = (target as HTMLInputElement).checked;
    };
    const addSource = ({ target }: Event) => {
      this.wantsSource = (target as HTMLInputElement).checked;
    };
    const hasSource = summary.hasSource || (summary.hasLines && this.shelf.supplierFor(summary) !== undefined);
    return html`
      <dialog aria-label="Share" closedby="any" @keydown=${(event: Event) => event.stopPropagation()} @paste=${(event: Event) => event.stopPropagation()}>
        <form @submit=${(event: Event) => event.preventDefault()}>
          <header><h2>Share</h2><button type="button" class="icon-button" aria-label="Close" @click=${() => this.dialog.close()}>${icon("close")}</button></header>
          <p>A report is one HTML file with this viewer and the data in it. It works offline, and nothing is uploaded.</p>
          <input name="title" aria-label="Title" placeholder="Title (optional)" .value=${summary.header?.title ?? ""} />
          <textarea name="note" aria-label="Note" placeholder="What to look at (optional)" rows="2" .value=${summary.header?.note ?? ""}></textarea>
          <label><input type="checkbox" @change=${redact} />Leave out span attributes, label values and file paths</label>
          ${hasSource ? html`<label><input type="checkbox" .checked=${live(this.withSource)} ?disabled=${this.isRedacted} @change=${addSource} />Include the source around the lines that have cost</label>` : nothing}
          <h3>The file will hold</h3>
          <ul>${contentsOf(summary, this.isRedacted, this.withSource).map((line) => html`<li>${line}</li>`)}</ul>
          <fieldset ?disabled=${this.isBusy}>
            <button class="primary" @click=${this.saveReport}>Save the report</button>
            <button type="button" title="The data and the view, without the viewer" @click=${this.saveSnapshot}>Save a snapshot</button>
            ${this.linkBase ? html`<button type="button" title="A link to this page, with a small file and its view inside" @click=${this.copyLink}>Copy link</button>` : nothing}
          </fieldset>
          <h3 class="apart">Export${this.isRedacted ? html` <span>(not redacted)</span>` : nothing}</h3>
          <label><input type="checkbox" name="filtered" checked />As it is filtered, and a picture as it is zoomed</label>
          <fieldset ?disabled=${this.isBusy}>
            ${Object.entries(exports).map(([format, label]) =>
              subject === "list" && (format === "svg" || format === "png")
                ? nothing
                : html`<button type="button" @click=${() => this.saveExport(format as keyof typeof exports)}>${label}</button>`,
            )}
          </fieldset>
          ${subject === "trace" ? html`<p>SVG, PNG and CSV are of this trace. The others are of ${summary.hasProfile ? "the profile" : "all the traces, aggregated"}.</p>` : nothing}
          <output role="status">${this.message}</output>
          ${this.renderLink()}
        </form>
      </dialog>
    `;
  }
}
