import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import type { Hit, Summary } from "../engine/replies.ts";
import { initialState, type ViewState } from "../engine/view-state.ts";
import type { Actions } from "./actions.ts";
import controlStyles from "./controls.css";
import { listenForFiles } from "./file-intake.ts";
import type { Graph } from "./graph/graph.ts";
import { rehearsePainting } from "./graph/rehearsal.ts";
import { handleKey } from "./keys.ts";
import { dark, light, type Palette } from "./palette.ts";
import cardStyles from "./panels/card.css";
import { renderHelp } from "./panels/help.ts";
import { renderInspector } from "./panels/inspector.ts";
import messageStyles from "./panels/messages.css";
import { renderFacts, renderFault, renderLoading, renderWarnings, renderWelcome } from "./panels/messages.ts";
import toolbarStyles from "./panels/toolbar.css";
import { renderGraphBar, renderThemeButton, renderToolbar, type ToolbarModel } from "./panels/toolbar.ts";
import styles from "./viewer.css";
import { type Shown, Workspace } from "./workspace.ts";

export type Status = "empty" | "loading" | "ready" | "error";

const NARROW_BELOW = 820;

/** `<flamelet-viewer>`. Its children are shown under the drop zone while it is empty. */
export class FlameletViewer extends LitElement {
  static override styles = [styles, controlStyles, toolbarStyles, messageStyles, cardStyles].map(unsafeCSS);

  /** "auto" follows the system. */
  @property({ reflect: true, useDefault: true }) theme: "auto" | "light" | "dark" = "auto";

  @state() private isDraggedOver = false;
  @state() private isNarrow = false;
  /** Undefined until the user chooses, and then the panel folds by itself when there is little room. */
  @state() private wantsPanel: boolean | undefined;
  @state() private pointedGroup: number | undefined;
  @state() private painted: Summary | undefined;
  @state() private hit: { of: string; found: Hit } | undefined;

  @query("flamelet-graph") private graph!: Graph | null;
  @query(".search-box input") private searchInput!: HTMLInputElement | null;
  @query("input[type=file]") private fileInput!: HTMLInputElement;
  @query("dialog") private help!: HTMLDialogElement;
  @query(".frame") private frame!: HTMLElement;

  private readonly workspace = new Workspace(() => this.requestUpdate());
  private readonly systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  private readonly rerender = () => this.requestUpdate();
  private readonly resizes = new ResizeObserver(() => {
    this.isNarrow = this.clientWidth < NARROW_BELOW;
  });
  /** Each step starts from where the one before ended, however fast keys repeat. */
  private steps = Promise.resolve();

  constructor() {
    super();
    listenForFiles(this, {
      dragging: (isOver) => {
        this.isDraggedOver = isOver;
      },
      files: (files) => this.openFromUser(files),
    });
    this.addEventListener("keydown", (event) => {
      if (!this.help.open) handleKey(event, this.actions);
    });
  }

  /** Also an attribute. It is "ready" only once the graph is painted. */
  get status(): Status {
    const { shown, loading, fault } = this.workspace;
    if (loading) return "loading";
    if (fault) return "error";
    if (!shown) return "empty";
    return shown.summary === this.painted ? "ready" : "loading";
  }

  get state(): ViewState {
    return this.workspace.state;
  }

  /** Keys that are left out take their defaults. */
  set state(value: Partial<ViewState>) {
    this.workspace.update({ ...initialState, ...value });
  }

  /** Several files are merged. If they cannot be read, the viewer says why and keeps what was open. */
  open(...files: File[]): Promise<void> {
    setTimeout(rehearsePainting, 0, this.palette);
    return this.workspace.open(files);
  }

  override focus(options?: FocusOptions): void {
    void this.updateComplete.then(() => this.frame.focus(options));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.workspace.wake();
    this.resizes.observe(this);
    this.systemIsDark.addEventListener("change", this.rerender);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.systemIsDark.removeEventListener("change", this.rerender);
    // Being moved within the page is no reason to read the file again.
    queueMicrotask(() => {
      if (!this.isConnected) this.workspace.release();
    });
  }

  private get isDark(): boolean {
    return this.theme === "dark" || (this.theme !== "light" && this.systemIsDark.matches);
  }

  private get palette(): Palette {
    return this.isDark ? dark : light;
  }

  private get hasPanel(): boolean {
    return this.wantsPanel ?? !this.isNarrow;
  }

  /** Hits are numbered anew whenever one of these changes. */
  private get hitContext(): string {
    const { search, metric, trace, order } = this.state;
    return JSON.stringify([search, metric, trace, order]);
  }

  private get currentHit(): Hit | undefined {
    return this.hit?.of === this.hitContext ? this.hit.found : undefined;
  }

  private openFromUser(files: File[]): void {
    this.focus({ preventScroll: true });
    void this.open(...files);
  }

  private inTurn(step: () => Promise<void>): void {
    this.steps = this.steps.then(() => this.workspace.settle()).then(step);
  }

  private readonly actions: Actions = {
    update: (change, run) => this.workspace.update(change, run),
    undo: () => this.workspace.undo(),
    redo: () => this.workspace.redo(),
    pickFiles: () => this.fileInput.click(),
    close: () => {
      this.workspace.close();
      this.focus();
    },
    focusSearch: () => this.searchInput?.select(),
    stepThroughHits: (by) =>
      this.inTurn(async () => {
        const from = this.currentHit?.index ?? (by > 0 ? -1 : 0);
        const found = await this.workspace.ask("hit", from + by);
        if (!found) return;
        this.hit = { of: this.hitContext, found };
        this.graph?.goTo(found, "hit");
      }),
    advance: () => {
      const { search, selection } = this.state;
      if (search) this.actions.stepThroughHits(1);
      else if (selection && "frame" in selection) this.workspace.update({ zoom: selection });
    },
    clear: () => {
      const { search, selection } = this.state;
      this.focus();
      if (this.workspace.loading) this.workspace.cancel();
      else if (this.workspace.fault) this.workspace.setFault(undefined);
      else if (search) this.workspace.update({ search: "" });
      else this.workspace.update(selection ? { selection: null } : { zoom: null });
    },
    zoomBy: (factor) => this.graph?.zoomBy(factor),
    panBy: (x, y) => this.graph?.panBy({ x, y }),
    walk: (way) =>
      this.inTurn(async () => {
        const towardsRoot = this.state.orientation === "icicle" ? "up" : "down";
        const vertical = way === towardsRoot ? "parent" : "child";
        const target = await this.workspace.ask("walk", way === "up" || way === "down" ? vertical : way);
        if (target) this.graph?.goTo(target, "walk");
      }),
    togglePanel: () => {
      this.wantsPanel = !this.hasPanel;
    },
    toggleTheme: () => {
      this.theme = this.isDark ? "light" : "dark";
    },
    showHelp: () => this.help.showModal(),
  };

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    if (this.getAttribute("status") !== this.status) this.setAttribute("status", this.status);
  }

  protected override render(): TemplateResult {
    const { shown, loading, fault } = this.workspace;
    const classes = { frame: true, dark: this.isDark, narrow: this.isNarrow, "dragged-over": this.isDraggedOver };
    return html`
      <div class=${classMap(classes)} tabindex="0" role="region" aria-label="Flamelet">
        ${shown ? this.renderShown(shown) : html`<div class="corner">${renderThemeButton(this.isDark, this.actions)}</div>${renderWelcome(this.actions)}`}
        ${fault ? renderFault(fault, () => this.workspace.setFault(undefined)) : nothing}
        ${loading ? renderLoading(loading, () => this.actions.clear()) : nothing}
        ${renderHelp()}
        <input type="file" multiple hidden @change=${this.filesPicked} />
      </div>
    `;
  }

  private filesPicked(): void {
    this.openFromUser([...(this.fileInput.files ?? [])]);
    this.fileInput.value = "";
  }

  private renderShown(shown: Shown): TemplateResult {
    const { workspace, actions } = this;
    const { canUndo, canRedo } = workspace.history;
    const model: ToolbarModel = {
      shown,
      state: this.state,
      hit: this.currentHit,
      isDark: this.isDark,
      canUndo,
      canRedo,
    };
    const isTable = this.state.view === "table";
    const { notice, search, rows } = shown.scene;
    return html`
      ${renderToolbar(model, actions)} ${renderWarnings(shown.summary)}
      ${search?.fault ? html`<p class="notice" role="alert">The pattern is not valid: ${search.fault}</p>` : nothing}
      ${notice && rows > 0 ? html`<p class="notice">${notice}</p>` : nothing}
      <div class="body">
        <div class="centre">
          <div class="graph-area" ?inert=${isTable}>
            ${renderGraphBar(model, actions)}
            <flamelet-graph .workspace=${workspace} .shown=${shown} .palette=${this.palette}
              .pointedGroup=${this.pointedGroup} @painted=${this.firstPainted}></flamelet-graph>
            ${rows === 0 ? html`<p class="nothing">${notice}</p>` : nothing}
          </div>
          ${isTable ? this.renderTable(shown, false) : nothing}
        </div>
        ${
          this.hasPanel
            ? html`
              <aside class=${shown.summary.traces ? "for-traces" : ""}>
                <section class="inspector" aria-label="Selection" aria-live="polite">${renderInspector(shown, this.palette)}</section>
                ${isTable || !this.painted ? nothing : this.renderTable(shown, true)}
              </aside>
            `
            : nothing
        }
      </div>
      ${renderFacts(shown)}
    `;
  }

  private renderTable(shown: Shown, isCompact: boolean): TemplateResult {
    const point = ({ detail }: CustomEvent<number | undefined>) => {
      this.pointedGroup = isCompact ? detail : undefined;
    };
    return html`<flamelet-table .workspace=${this.workspace} .shown=${shown} .palette=${this.palette} ?compact=${isCompact} @point=${point}></flamelet-table>`;
  }

  private firstPainted({ detail }: CustomEvent<Summary>): void {
    this.painted = detail;
    this.hit = this.pointedGroup = undefined;
  }
}
