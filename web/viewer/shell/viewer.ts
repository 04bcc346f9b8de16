import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { dark, light, type Palette } from "../../colors/palette.ts";
import type { Source, SourceResolver, Sources, ViewerProperties } from "../../contract/types.ts";
import type { Summary, ViewState } from "../../core/types.ts";
import { isKind } from "../../sources/kinds.ts";
import { listOf } from "../../sources/sources.ts";
import type { WebSource } from "../../sources/web-files.ts";
import { folderOf, type Picked, WebFolder } from "../../sources/web-folders.ts";
import { completed, frozen, withoutPlaceholders } from "../../state/view-state.ts";
import cardStyles from "../common/card.css";
import { compareSelectors, compareWithBase } from "../common/comparing.ts";
import controlStyles from "../common/controls.css";
import dialogStyles from "../common/dialogs.css";
import { keepFocusIn, rescueFocus } from "../common/focus.ts";
import { SourceShelf } from "../common/source-shelf.ts";
import { hasTimeline, subjectOf } from "../common/views.ts";
import type { VirtualList } from "../common/virtual-list.ts";
import { type RenderedState, Workspace } from "../common/workspace.ts";
import type { Graph } from "../graph/graph.ts";
import { rehearsePainting } from "../graph/rehearsal.ts";
import type { PointedLine } from "../source/source-view.ts";
import type { BodyModel, PanelTab } from "./body.ts";
import { flameOf } from "./dock.ts";
import { EventReporter } from "./events.ts";
import { listenForFiles } from "./file-intake.ts";
import filterStyles from "./filters.css";
import { evidenceFor } from "./findings.ts";
import { renderHelp } from "./help.ts";
import { handleKey } from "./keys.ts";
import { makeActions } from "./make-actions.ts";
import { renderFileChoice, renderMenu } from "./menu.ts";
import messageStyles from "./messages.css";
import { renderFault, renderLoading, renderWelcome } from "./messages.ts";
import { type Intake, openWithSource, takePicked } from "./picked-files.ts";
import { renderScreen } from "./screen.ts";
import type { Share } from "./share.ts";
import toolbarStyles from "./toolbar.css";
import { renderThemeButton } from "./toolbar.ts";
import traceStyles from "./traces.css";
import { UrlState } from "./url-state.ts";
import styles from "./viewer.css";

const NARROW_BELOW = 820;

/** A framework may hand over a new list of the same sources each time that it renders. */
function differ(one: unknown, other: unknown): boolean {
  const [these, those] = [listOf(one as Sources), listOf(other as Sources)];
  const keyOf = (source: Source | undefined) => (isKind(source, "URL") ? source.href : source);
  return these.length !== those.length || these.some((source, index) => keyOf(source) !== keyOf(those[index]));
}

/** `<flamelet-viewer>`. Its children are shown under the drop zone while it is empty. */
export class FlameletViewer extends LitElement implements ViewerProperties {
  static override styles = [
    styles,
    controlStyles,
    dialogStyles,
    toolbarStyles,
    filterStyles,
    messageStyles,
    cardStyles,
    traceStyles,
  ].map(unsafeCSS);

  /** As attributes these two are URLs. If they cannot be read, the viewer says why and keeps what was open. */
  @property({ hasChanged: differ }) src: Sources | null = null;
  @property({ hasChanged: differ }) base: Sources | null = null;

  @property({ type: Boolean, attribute: "graph-only" }) graphOnly = false;

  /** "auto" follows the system. */
  @property({ reflect: true, useDefault: true }) theme: "auto" | "light" | "dark" = "auto";

  /** Keeps the view state in the page's URL hash, so that Back works. */
  @property({ type: Boolean, attribute: "sync-url" }) syncUrl = false;

  @property({ attribute: false }) sourceResolver: SourceResolver | null = null;

  @state() private isDraggedOver = false;
  @state() private isNarrow = false;
  /** Undefined until the user chooses, and then the panel folds by itself when there is little room. */
  @state() private wantsPanel: boolean | undefined;
  /** Undefined until the user chooses. The default is a minimap only if there is no timeline. */
  @state() private wantsMinimap: boolean | undefined;
  /** Undefined until the user chooses. The default is to show source if some is at hand. */
  @state() private wantsSource: boolean | undefined;
  @state() private pointedLine: PointedLine | undefined;
  @state() private pointedGroup: number | undefined;
  @state() private painted: Summary | undefined;
  @state() private linkedGroup: number | undefined;
  @state() private chosenTab: { tab: PanelTab; selection: ViewState["selection"] } | undefined;
  @state() private menuAt: { x: number; y: number } | undefined;
  /** Files that were dropped together, until the user says what to do with them. */
  @state() private offered: Picked[] = [];

  @query('[data-pane="0"] flamelet-graph') private graph!: Graph | null;
  @query(".search-box input") private searchInput!: HTMLInputElement | null;
  @query("input[type=file]") private fileInput!: HTMLInputElement;

  @query(".frame") private frame!: HTMLElement;

  private readonly workspace = new Workspace(() => this.requestUpdate());
  private shelf = new SourceShelf(this.workspace);
  private readonly systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  private readonly rerender = () => this.requestUpdate();
  private readonly resizes = new ResizeObserver(() => {
    this.isNarrow = this.clientWidth < NARROW_BELOW;
  });
  private readonly events = new EventReporter(this);
  private readonly url = new UrlState();
  private urlSummary: Summary | undefined;
  /** Set while the file chooser is open. */
  private onPicked: ((picked: Picked[]) => void) | undefined;
  private given: Partial<ViewState> | undefined;
  private opened: Pick<ViewerProperties, "src" | "base"> = { src: null, base: null };

  constructor() {
    super();
    // If `state` was set before the element was defined, that made an own property, which would hide the accessor.
    if (Object.hasOwn(this, "state")) {
      const early = this.state;
      Reflect.deleteProperty(this, "state");
      this.state = early;
    }
    listenForFiles(this, {
      dragging: (isOver) => {
        this.isDraggedOver = isOver;
      },
      files: (files) => this.openFromUser(files),
      isEnabled: () => !this.graphOnly,
    });
    keepFocusIn(
      this,
      () => this.focusView(),
      () => this.frame.focus({ preventScroll: true }),
    );
    this.addEventListener("fullscreenchange", this.rerender);
    this.addEventListener("keydown", (event) => {
      if (!this.renderRoot.querySelector("dialog[open]")) handleKey(event, this.actions, this.graphOnly);
    });
  }

  /** Also an attribute. It is "ready" only once the graph is painted. */
  get status(): ViewerProperties["status"] {
    const { shown, loading, fault } = this.workspace;
    if (loading || this.hasNewSources) return "loading";
    if (fault) return "error";
    if (!shown) return "empty";
    return shown.summary === this.painted ? "ready" : "loading";
  }

  get state(): ViewState {
    const state = this.workspace.unchecked ?? this.workspace.state;
    return frozen(this.given ? completed(this.given, state) : state);
  }

  /** It is acted on in the next update, so it does not matter whether it or `src` is set first. */
  set state(value: Partial<ViewState>) {
    this.given = withoutPlaceholders(value ?? {});
    this.requestUpdate();
  }

  private get hasNewSources(): boolean {
    return differ(this.src, this.opened.src) || differ(this.base, this.opened.base);
  }

  private read(sources: readonly WebSource[], baseCount = 0): Promise<void> {
    setTimeout(rehearsePainting, 0, this.palette);
    return this.workspace.open(sources, baseCount);
  }

  protected override willUpdate(): void {
    const { given, workspace } = this;
    this.given = undefined;
    if (this.shelf.resolver !== this.sourceResolver)
      this.shelf = new SourceShelf(workspace, this.shelf.folder, this.sourceResolver);
    if (given && this.hasNewSources) workspace.wanted = given;
    else if (given) workspace.set(given);
    if (!this.hasNewSources || !this.isConnected) return;
    if (workspace.shown && !differ(this.src, this.opened.src)) {
      const { metric, unit, by, selector, transforms, search } = workspace.state;
      workspace.wanted ??= { metric, unit, by, selector, transforms, search };
    }
    const hadSource = listOf(this.opened.src).length > 0;
    this.opened = { src: this.src, base: this.base };
    const [src, base] = [listOf(this.src), listOf(this.base)];
    if (src.length > 0) void this.read([...base, ...src], base.length);
    else if (hadSource) this.workspace.close();
  }

  override focus(options?: FocusOptions): void {
    void this.updateComplete.then(() => this.frame.focus(options));
  }

  private focusView(): void {
    const view = this.renderRoot.querySelector<HTMLElement>(".graph-area[inert] ~ :last-child") ?? this.graph;
    this.frame.focus({ preventScroll: true });
    view?.focus({ preventScroll: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.workspace.wake();
    this.requestUpdate();
    this.resizes.observe(this);
    this.systemIsDark.addEventListener("change", this.rerender);
    addEventListener("popstate", this.followUrl);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
    this.systemIsDark.removeEventListener("change", this.rerender);
    removeEventListener("popstate", this.followUrl);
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
    return !this.graphOnly && (this.wantsPanel ?? !this.isNarrow);
  }

  private get showsSource(): boolean | undefined {
    const { shown } = this.workspace;
    if (!shown?.summary.hasLines || subjectOf(shown.summary, shown.state.view) !== "profile") return undefined;
    return this.wantsSource ?? (!this.isNarrow && (shown.summary.hasSource || Boolean(this.sourceResolver)));
  }

  /** A new selection brings its own tab forward, unless a finding made it. */
  private get tab(): PanelTab {
    const { selection } = this.workspace.state;
    if (this.chosenTab?.selection === selection) return this.chosenTab.tab;
    return selection || this.workspace.state.view === "sandwich" ? "selection" : "findings";
  }

  private chooseTab(tab: PanelTab): void {
    this.chosenTab = { tab, selection: this.workspace.state.selection };
  }

  private async openFromUser(files: Picked[]): Promise<void> {
    this.focus({ preventScroll: true });
    await takePicked(this.intake, files);
  }

  private readonly intake: Intake = {
    workspace: this.workspace,
    open: (files) => this.read(files),
    offer: (files) => {
      this.offered = files;
      return this.showDialog(".file-choice");
    },
    takeSource: (folder) => {
      this.shelf = new SourceShelf(this.workspace, folder, this.sourceResolver);
      this.wantsSource = true;
      this.requestUpdate();
    },
  };

  private async showDialog(selector: string): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLDialogElement>(`dialog${selector}`)?.showModal();
  }

  /** Without `onPicked`, what is picked is opened. */
  private pick(kind: "files" | "folder", onPicked?: (picked: Picked[]) => void): void {
    this.onPicked = onPicked;
    this.fileInput.webkitdirectory = kind === "folder";
    this.fileInput.click();
  }

  private endPicking(): void {
    this.onPicked = undefined;
    this.fileInput.webkitdirectory = false;
    this.fileInput.value = "";
  }

  private addFolderToOffered(): void {
    this.pick("folder", (folder) => this.openFromUser([...this.offered, ...folder]));
  }

  private readonly actions = makeActions(this.workspace, {
    graph: () => this.graph,
    focus: () => this.focus({ preventScroll: true }),
    updated: () => this.updateComplete.then(() => this.graph?.updateComplete),
    pickFiles: () => this.pick("files"),
    pickFolder: () => this.pick("folder", (folder) => openWithSource(this.intake, folder, this.read(folder))),
    pickBaseFiles: () => this.pick("files", (base) => compareWithBase(this.workspace, base)),
    pickBaseFolder: () => this.pick("folder", (base) => compareWithBase(this.workspace, base)),
    pickSourceFolder: () =>
      this.pick("folder", ([folder]) => folder instanceof WebFolder && this.intake.takeSource(folder.source)),
    toggleSource: () => {
      this.wantsSource = !this.showsSource;
    },
    focusSearch: () => this.searchInput?.select(),
    showHelp: () => void this.showDialog(".help"),
    showShare: () => void this.renderRoot.querySelector<Share>("flamelet-share")?.show(),
    showMenu: (at) => {
      if (this.graphOnly) return;
      this.menuAt = at;
      void this.showDialog(".menu");
    },
    togglePanel: () => {
      this.wantsPanel = !this.hasPanel;
    },
    toggleMinimap: () => {
      this.wantsMinimap = !this.graph?.hasMinimap;
    },
    toggleFullScreen: () => {
      const change = this.matches(":fullscreen") ? document.exitFullscreen() : this.requestFullscreen();
      change.catch(() => this.workspace.setFault("The browser did not allow full screen."));
    },
    openAllRows: (areOpen) =>
      void this.renderRoot.querySelector<VirtualList>("flamelet-waterfall, flamelet-span-list")?.openAll(areOpen),
    toggleTheme: () => {
      this.theme = this.isDark ? "light" : "dark";
    },
  });

  private readonly followUrl = () => {
    const { shown } = this.workspace;
    if (!this.syncUrl || !shown) return;
    const { name } = shown.summary;
    const state = this.url.read(name);
    if (state) this.workspace.set(state);
    else if (!this.url.isFor(name)) this.url.write(shown.state, name, true);
  };

  /** The state that the page was loaded with is meant for the first file that is opened in it. */
  private leadUrl({ summary, state }: RenderedState): void {
    const before = this.urlSummary;
    this.urlSummary = summary;
    const wanted = before ? undefined : this.url.read(summary.name);
    if (wanted) this.workspace.set(wanted);
    else if (state === this.workspace.state && !this.workspace.unchecked)
      this.url.write(state, summary.name, summary !== before);
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    rescueFocus();
    if (this.getAttribute("status") !== this.status) this.setAttribute("status", this.status);
    if (this.syncUrl && this.workspace.shown) this.leadUrl(this.workspace.shown);
    this.events.report(this.workspace, this.painted === this.workspace.shown?.summary);
  }

  protected override render(): TemplateResult {
    const { shown, loading, fault } = this.workspace;
    const classes = {
      frame: true,
      dark: this.isDark,
      narrow: this.isNarrow,
      "graph-only": this.graphOnly,
      "dragged-over": this.isDraggedOver,
    };
    const isAwaiting = this.graphOnly || (loading && listOf(this.src).length > 0);
    const welcome = isAwaiting
      ? nothing
      : html`<div class="corner">${renderThemeButton(this.isDark, this.actions)}</div>${renderWelcome(this.actions)}`;
    return html`
      <div class=${classMap(classes)} tabindex="-1" role="region" aria-label="Flamelet">
        ${shown ? this.renderShown(shown) : welcome}
        ${fault ? renderFault(fault.message, () => this.workspace.setFault(undefined)) : nothing}
        ${loading ? renderLoading(loading, () => this.actions.clear()) : nothing}
        ${renderHelp(shown)} ${this.menuAt ? renderMenu(this.workspace.state, this.menuAt, this.actions) : nothing}
        ${keyed(
          this.offered,
          renderFileChoice(
            this.offered,
            (files, baseCount) => openWithSource(this.intake, files, this.read(files, baseCount)),
            () => this.addFolderToOffered(),
          ),
        )}
        <input type="file" multiple hidden @change=${this.filesPicked} @cancel=${this.endPicking} />
      </div>
    `;
  }

  private filesPicked(): void {
    const { onPicked } = this;
    const files = [...(this.fileInput.files ?? [])];
    const picked = this.fileInput.webkitdirectory ? [folderOf(files)] : files;
    this.endPicking();
    if (onPicked && picked.length > 0) onPicked(picked);
    else void this.openFromUser(picked);
  }

  private renderShown(shown: RenderedState): TemplateResult {
    const { state } = this.workspace;
    const { workspace, actions, palette, isDark, isNarrow, graphOnly, pointedGroup, linkedGroup } = this;
    const [canUndo, canRedo] = [workspace.history.previous !== undefined, workspace.history.next !== undefined];
    const isTimed = hasTimeline(shown.summary, shown.state);
    const model: BodyModel = {
      ...{ workspace, shown, state, palette, isDark, isNarrow, graphOnly, pointedGroup, linkedGroup, canUndo, canRedo },
      hasMinimap: (this.wantsMinimap ?? !isTimed) && !graphOnly,
      isFullScreen: this.matches(":fullscreen"),
      hit: actions.currentHit(),
      tab: this.hasPanel ? this.tab : undefined,
      showsSource: this.showsSource,
      shelf: this.shelf,
      pointedLine: this.pointedLine,
      hasPainted: this.painted === shown.summary,
      on: this.bodyHandlers,
    };
    return renderScreen(model, actions);
  }

  private readonly bodyHandlers: BodyModel["on"] = {
    painted: ({ detail }) => {
      this.painted = detail;
      this.pointedGroup = undefined;
    },
    point: (group) => {
      this.pointedGroup = group;
    },
    hover: (group) => {
      this.linkedGroup = group;
    },
    tab: (tab) => this.chooseTab(tab),
    line: (finding) => {
      const { function: name, place, span } = finding;
      if (name === null || !place) return;
      const trace = this.workspace.shown?.pane.subject ?? "";
      this.workspace.update(span === undefined ? evidenceFor(finding) : flameOf({ span, trace }, finding.path), "jump");
      this.pointedLine = { function: name, line: place.line };
      this.wantsSource = true;
      this.chooseTab("findings");
    },
    evidence: (finding) => {
      const { compare } = finding;
      if (compare)
        void compareSelectors(this.workspace, compare.base, compare.new).then(() => this.chooseTab("findings"));
      else this.workspace.update(evidenceFor(finding), "jump");
      // For a span, show its details. For a function, stay on Findings, since its card would hide the finding.
      if (finding.span === undefined) this.chooseTab("findings");
      else if (this.workspace.state.view === "time") this.actions.showSpan(finding.span);
    },
  };
}
