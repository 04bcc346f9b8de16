import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { dark, light, type Palette } from "../../colors/palette.ts";
import type { SourceResolver, Sources, ViewerProperties } from "../../contract/types.ts";
import type { Summary, ViewState } from "../../core/types.ts";
import { listOf } from "../../sources/sources.ts";
import type { WebSource } from "../../sources/web-files.ts";
import { type Picked, WebFolder } from "../../sources/web-folders.ts";
import { completed, frozen, withoutPlaceholders } from "../../state/view-state.ts";
import cardStyles from "../common/card.css";
import { compareSelectors, compareWithBase } from "../common/comparing.ts";
import controlStyles from "../common/controls.css";
import dialogStyles from "../common/dialogs.css";
import { keepFocusIn, rescueFocus } from "../common/focus.ts";
import { sizeProperties } from "../common/preferences.ts";
import splitterStyles from "../common/splitter.css";
import { styled } from "../common/styled.ts";
import { StyledElement } from "../common/styled-element.ts";
import { hasTimeline } from "../common/views.ts";
import { type OpenWishes, type RenderedState, Workspace } from "../common/workspace.ts";
import type { Graph } from "../graph/graph.ts";
import { rehearsePainting } from "../graph/rehearsal.ts";
import type { BodyModel, PanelTab } from "./body.ts";
import { flameOf } from "./dock.ts";
import { EventReporter } from "./events.ts";
import fileChoiceStyles from "./file-choice.css";
import { type Offer, offerFor, renderFileChoice } from "./file-choice.ts";
import { listenForFiles } from "./file-intake.ts";
import { FilePicker } from "./file-picker.ts";
import filterStyles from "./filters.css";
import { evidenceFor } from "./findings.ts";
import { differ, GivenSources } from "./given-sources.ts";
import { renderHelp } from "./help.ts";
import { handleKey } from "./keys.ts";
import { makeActions, type Sheet } from "./make-actions.ts";
import menuStyles from "./menu.css";
import { renderMenu } from "./menu.ts";
import messageStyles from "./messages.css";
import { renderFault, renderLoading, renderNotice } from "./messages.ts";
import { type Intake, openWithSource, takePicked } from "./picked-files.ts";
import previewStyles from "./preview.css";
import { Preview } from "./preview.ts";
import { renderScreen } from "./screen.ts";
import type { Share } from "./share.ts";
import { SourceDock } from "./source-dock.ts";
import toolbarStyles from "./toolbar.css";
import { renderThemeButton } from "./toolbar.ts";
import traceStyles from "./traces.css";
import { UrlState } from "./url-state.ts";
import viewBarStyles from "./view-bar.css";
import styles from "./viewer.css";
import welcomeStyles from "./welcome.css";
import { renderWelcome } from "./welcome.ts";

const NARROW_BELOW = 820;

/** `<flamelet-viewer>`. Its children are shown under the drop zone while it is empty. */
export class FlameletViewer extends StyledElement implements ViewerProperties {
  static override styles = [
    styles,
    controlStyles,
    dialogStyles,
    toolbarStyles,
    filterStyles,
    viewBarStyles,
    menuStyles,
    fileChoiceStyles,
    welcomeStyles,
    splitterStyles,
    messageStyles,
    previewStyles,
    cardStyles,
    traceStyles,
  ].map(unsafeCSS);

  /** As attributes these two are URLs. If they cannot be read, the viewer says why and keeps what was open. */
  @property({ hasChanged: () => true })
  set src(value: Sources | null) {
    this.sources.assign("src", value);
  }
  get src(): Sources | null {
    return this.sources.src;
  }

  @property({ hasChanged: () => true })
  set base(value: Sources | null) {
    this.sources.assign("base", value);
  }
  get base(): Sources | null {
    return this.sources.base;
  }

  @property({ type: Boolean, attribute: "graph-only" }) graphOnly = false;

  /** "auto" follows the system. */
  @property({ reflect: true, useDefault: true }) theme: "auto" | "light" | "dark" = "auto";

  /** Keeps the view state in the page's URL hash, so that Back works. */
  @property({ type: Boolean, attribute: "sync-url" }) syncUrl = false;

  @property({ attribute: false }) sourceResolver: SourceResolver | null = null;

  @state() private isDraggedOver = false;
  @state() private isNarrow = false;
  @state() private pointedGroup: number | undefined;
  @state() private painted: Summary | undefined;
  @state() private linkedGroup: number | undefined;
  @state() private chosenTab: { tab: PanelTab; selection: ViewState["selection"] } | undefined;
  @state() private narrowPanel: { isShown: boolean; selection: ViewState["selection"] } | undefined;
  @state() private menuAt = { x: 0, y: 0 };
  /** Files that were dropped together, until the user says what to do with them. */
  @state() private offer: Offer | undefined;

  @query('[data-pane="0"] flamelet-graph') private graph!: Graph | null;
  @query(".search-box input") private searchInput!: HTMLInputElement | null;
  @query(".sheet > :last-child") private sheet!: (HTMLElement & Sheet) | null;
  @query(".frame") private frame!: HTMLElement;

  private readonly rerender = () => this.requestUpdate();

  // These are not part of the package's contract. The static page builds its links and recent files on them.
  readonly workspace = new Workspace(this.rerender);
  readonly url = new UrlState(this.workspace);
  readonly sourceDock = new SourceDock(this.workspace, this.rerender);
  /** The address of a page that opens links with data in them. */
  linkBase: string | undefined;

  private readonly systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  private readonly events = new EventReporter(this);
  private readonly picker = new FilePicker((files) => this.openFromUser(files));
  private readonly sources = new GivenSources(this.workspace);
  private readonly preview = new Preview(this.workspace, this.rerender);
  private given: Partial<ViewState> | undefined;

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
      if (this.renderRoot.querySelector("dialog[open]")) return;
      const isForPreview = this.preview.shown !== undefined && event.key !== "Escape";
      handleKey(event, isForPreview ? this.previewActions : this.actions, this.graphOnly || isForPreview);
    });
  }

  /** Also an attribute. It is "ready" only once the graph is painted. */
  get status(): ViewerProperties["status"] {
    const { shown, loading, fault } = this.workspace;
    if (loading || this.sources.areNew || this.preview.shown) return "loading";
    if (fault) return "error";
    if (!shown) return "empty";
    return shown.summary === this.painted ? "ready" : "loading";
  }

  get state(): ViewState {
    const workspace = this.preview.shown ? this.preview.workspace : this.workspace;
    const state = workspace.unchecked ?? workspace.state;
    return frozen(this.given ? completed(this.given, state) : state);
  }

  /** It is acted on in the next update, so it does not matter whether it or `src` is set first. */
  set state(value: Partial<ViewState>) {
    this.given = withoutPlaceholders(value ?? {});
    this.requestUpdate();
  }

  read(sources: readonly WebSource[], baseCount = 0, wishes: OpenWishes = { isUndoable: true }): Promise<void> {
    setTimeout(rehearsePainting, 0, this.palette);
    return this.workspace.open(sources, baseCount, wishes);
  }

  protected override willUpdate(): void {
    const { given, workspace, sources } = this;
    this.given = undefined;
    this.preview.follow();
    this.sourceDock.setResolver(this.sourceResolver);
    if (given && sources.areNew) workspace.wanted = given;
    else if (given) workspace.set(given);
    if (!sources.areNew || !this.isConnected) return;
    if (workspace.shown && !differ(this.src, sources.read.src)) {
      const { metric, unit, by, selector, transforms, search } = workspace.state;
      workspace.wanted ??= { metric, unit, by, selector, transforms, search };
    }
    const hadSource = listOf(sources.read.src).length > 0;
    const [src, base] = [listOf(this.src), listOf(this.base)];
    sources.take();
    if (src.length > 0) void this.read([...base, ...src], base.length, { origin: sources.read });
    else if (hadSource) workspace.close();
  }

  protected override resized(): void {
    this.isNarrow = this.clientWidth < NARROW_BELOW;
  }

  override focus(options?: FocusOptions): void {
    void this.updateComplete.then(() => this.frame.focus(options));
  }

  private focusView(): void {
    const view = this.sheet ?? this.graph;
    this.frame.focus({ preventScroll: true });
    view?.focus({ preventScroll: true });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.workspace.wake();
    this.requestUpdate();
    this.systemIsDark.addEventListener("change", this.rerender);
    addEventListener("popstate", this.followUrl);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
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

  /** With little room, the panel comes only with a selection, whose details it has. */
  private get hasPanel(): boolean {
    const { preferences, shown } = this.workspace;
    if (this.graphOnly) return false;
    if (!this.isNarrow) return preferences.hasPanel ?? true;
    const selection = shown?.state.selection ?? null;
    return this.narrowPanel?.selection === selection ? this.narrowPanel.isShown : selection !== null;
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
    offer: async (recordings, names) => {
      this.offer = await offerFor(this.workspace, recordings, names);
      if (this.offer) await this.showDialog(".file-choice");
    },
    takeSource: (folder) => this.sourceDock.setFolder(folder),
  };

  private async showDialog(selector: string): Promise<void> {
    await this.updateComplete;
    const dialog = this.renderRoot.querySelector<HTMLDialogElement>(`dialog${selector}`);
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>(".primary")?.focus();
  }

  private showAt(selector: string, at: { x: number; y: number }): void {
    this.menuAt = at;
    if (!this.graphOnly) void this.showDialog(selector);
  }

  private readonly actionHost: Parameters<typeof makeActions>[1] = {
    graph: () => this.graph,
    sheet: () => this.sheet,
    focus: () => this.focus({ preventScroll: true }),
    updated: () => this.updateComplete.then(() => this.graph?.updateComplete),
    pickFiles: () => this.picker.pick("files"),
    pickFolder: () => this.picker.pick("folder", (folder) => openWithSource(this.intake, folder, this.read(folder))),
    pickBaseFiles: () => this.picker.pick("files", (base) => compareWithBase(this.workspace, base)),
    pickBaseFolder: () => this.picker.pick("folder", (base) => compareWithBase(this.workspace, base)),
    pickSourceFolder: () =>
      this.picker.pick("folder", ([folder]) => folder instanceof WebFolder && this.intake.takeSource(folder.source)),
    toggleSource: () => this.sourceDock.show(!this.sourceDock.isShown(this.isNarrow)),
    focusSearch: () => this.searchInput?.select(),
    showHelp: () => void this.showDialog(".help"),
    showShare: () => void this.renderRoot.querySelector<Share>("flamelet-share")?.show(),
    showMenu: (at) => this.showAt(".menu", at),
    showOptions: (at) => this.showAt(".options", at),
    togglePanel: () => {
      if (this.isNarrow) this.narrowPanel = { isShown: !this.hasPanel, selection: this.workspace.state.selection };
      else this.workspace.prefer({ hasPanel: !this.hasPanel });
    },
    toggleMinimap: () => this.workspace.prefer({ hasMinimap: !this.graph?.hasMinimap }),
    toggleFullScreen: () => {
      const change = this.matches(":fullscreen") ? this.ownerDocument.exitFullscreen() : this.requestFullscreen();
      change.catch(() => this.workspace.setFault("The browser did not allow full screen."));
    },
    toggleTheme: () => {
      this.theme = this.isDark ? "light" : "dark";
      this.workspace.prefer({ theme: this.theme });
    },
  };

  private readonly actions = makeActions(this.workspace, this.actionHost);
  private readonly previewActions = makeActions(this.preview.workspace, this.actionHost);

  private readonly followUrl = () => {
    if (this.syncUrl) void this.url.follow();
  };

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    rescueFocus();
    if (this.getAttribute("status") !== this.status) this.setAttribute("status", this.status);
    this.toggleAttribute("preview", this.preview.isPainted);
    if (this.syncUrl) this.url.lead();
    this.sources.watch();
    this.events.report(this.workspace, this.painted === this.workspace.shown?.summary);
  }

  protected override render(): TemplateResult {
    const { loading, fault } = this.workspace;
    const previewed = this.preview.shown;
    const shown = previewed ? undefined : this.workspace.shown;
    const classes = {
      frame: true,
      dark: this.isDark,
      narrow: this.isNarrow,
      "graph-only": this.graphOnly,
      "dragged-over": this.isDraggedOver,
    };
    const isAwaiting = this.graphOnly || previewed || (loading && listOf(this.src).length > 0);
    const welcome = isAwaiting
      ? nothing
      : html`<div class="corner">${renderThemeButton(this.isDark, this.actions)}</div>${renderWelcome(this.actions)}`;
    return html`
      <div class=${classMap(classes)} tabindex="-1" role="region" aria-label="Flamelet" ${styled(sizeProperties(this.workspace.preferences))}>
        ${previewed ? this.preview.render(previewed, this.palette, this.previewActions, loading) : nothing}
        ${shown ? this.renderShown(shown) : welcome}
        ${fault ? renderFault(fault.message, () => this.workspace.setFault(undefined)) : nothing}
        ${loading && !previewed ? renderLoading(loading, () => this.actions.clear()) : nothing}
        ${renderNotice(this.workspace)} ${renderHelp(shown)}
        ${shown && !this.graphOnly ? renderMenu(shown, this.menuAt, this.actions) : nothing}
        ${keyed(
          this.offer,
          renderFileChoice(
            this.offer,
            (files, baseCount) => openWithSource(this.intake, files, this.read(files, baseCount)),
            () => this.picker.pick("folder", (folder) => this.openFromUser([...(this.offer?.files ?? []), ...folder])),
          ),
        )}
        ${this.picker.render()}
      </div>
    `;
  }

  private renderShown(shown: RenderedState): TemplateResult {
    const { state } = this.workspace;
    const { workspace, actions, palette, isDark, isNarrow, graphOnly, pointedGroup, linkedGroup } = this;
    const [canUndo, canRedo] = [workspace.history.previous !== undefined, workspace.history.next !== undefined];
    const isTimed = hasTimeline(shown.summary, shown.state);
    const model: BodyModel = {
      ...{ workspace, shown, state, palette, isDark, isNarrow, graphOnly, pointedGroup, linkedGroup, canUndo, canRedo },
      hasMinimap: (workspace.preferences.hasMinimap ?? !isTimed) && !graphOnly,
      isFullScreen: this.matches(":fullscreen"),
      hit: actions.currentHit(),
      tab: this.hasPanel ? this.tab : undefined,
      showsSource: this.sourceDock.isShown(isNarrow),
      shelf: this.sourceDock.shelf,
      pointedLine: this.sourceDock.pointedLine,
      linkBase: this.linkBase,
      menuAt: this.menuAt,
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
      this.workspace.update(span === undefined ? evidenceFor(finding) : flameOf({ span, trace }, finding.path));
      this.sourceDock.show(true, { function: name, line: place.line });
      this.chooseTab("findings");
    },
    evidence: (finding) => {
      const { compare } = finding;
      const evidence = evidenceFor(finding);
      if (compare)
        void compareSelectors(this.workspace, compare.base, compare.new).then(() => this.chooseTab("findings"));
      else this.workspace.update(evidence, `jump to ${JSON.stringify(evidence.selection)}`);
      // For a span, show its details. For a function, stay on Findings, since its card would hide the finding.
      if (finding.span === undefined) this.chooseTab("findings");
      else if (this.workspace.state.view === "time") this.actions.showSpan(finding.span);
    },
  };
}
