import { html, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { property, query, state } from "lit/decorators.js";
import { Mark } from "../../core/tables.generated.ts";
import {
  type HitTestResult,
  NONE,
  type PaneInfo,
  type Path,
  type Range,
  type Summary,
  type Target,
  type Viewport,
  type ViewState,
  type VisibleBoxes,
} from "../../core/types.ts";
import cardStyles from "../common/card.css";
import { renderCard } from "../common/card.ts";
import { oneAtATime } from "../common/one-at-a-time.ts";
import { Panel } from "../common/panel.ts";
import { styled } from "../common/styled.ts";
import { chainToggled } from "../common/views.ts";
import type { RenderedState } from "../common/workspace.ts";
import { between, Camera, clamp, covers } from "./camera.ts";
import { listenForGestures, type Point } from "./gestures.ts";
import styles from "./graph.css";
import { Minimap } from "./minimap.ts";
import { type Emphasis, Painter, TRIANGLE_WIDTH } from "./painter.ts";

const AXIS_HEIGHT = 22;
const ZOOM_MS = 240;
const GESTURE_REST_MS = 150;

interface FetchedBoxes {
  state: ViewState;
  viewport: Viewport;
  picture: VisibleBoxes;
}

/** True if the states draw such different trees that animating between them would mislead. */
function isOtherTree(one: ViewState, other: ViewState): boolean {
  const shape = ({ inverted, transforms, by, view, selection, focusSpan, split, squeezeGaps }: ViewState) =>
    JSON.stringify([
      inverted,
      transforms,
      by,
      focusSpan,
      split,
      squeezeGaps,
      view === "time",
      view === "sandwich" && selection,
    ]);
  return shape(one) !== shape(other);
}

/** The two clicks of a double click are one step of undo, but clicks on two boxes are not. */
const clickRun = (pick: HitTestResult | undefined) => `click ${JSON.stringify(pick?.path)}`;

function asZoom(range: Range): ViewState["zoom"] {
  return range.from === 0 && range.to === 1 ? null : range;
}

/** The canvas, its minimap and its tooltip. Fires `painted` once it has first drawn a file, `hover` with the group under the pointer, and `menu` on a right click. */
export class Graph extends Panel {
  static override styles = [unsafeCSS(cardStyles), unsafeCSS(styles)];

  /** The index of the pane that it draws. */
  @property({ type: Number }) paneIndex = 0;
  /** A function that is pointed at in the other pane. */
  @property({ attribute: false }) linkedGroup: number | undefined;
  /** A function that is pointed at elsewhere. */
  @property({ attribute: false }) pointedGroup: number | undefined;

  @property({ type: Boolean }) hasMinimap = true;

  /** Set for a pane that the view state does not zoom or select in. It gets the frame that is clicked. */
  @property({ attribute: false }) onChoose: ((frame: Path) => void) | undefined;

  @state() private hovered: HitTestResult | undefined;
  @query(".main") private canvas!: HTMLCanvasElement;
  @query(".minimap") private minimapCanvas!: HTMLCanvasElement;
  @query(".thumb") private thumb!: HTMLElement;
  @query(".tooltip") private tooltip!: HTMLElement | null;

  private readonly camera = new Camera();

  private painter!: Painter;
  private minimap!: Minimap;
  private picture: VisibleBoxes | undefined;
  private fetched: FetchedBoxes | undefined;
  /** Kept aside until their state is shown, since boxes are painted by the rules of the shown state. */
  private prefetched: FetchedBoxes | undefined;
  private prefetching: Promise<unknown> = Promise.resolve();
  private paintedOf: Summary | undefined;
  private pointer: Point | undefined;
  private frame = 0;
  private firstRow: number | undefined;
  private flight: { start: Range; end: Range; startedAt: number } | undefined;
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  /** Zooms that came from this camera's own gestures. When the state echoes one, the camera must not jump back. */
  private readonly ownZooms = new WeakSet<object>();

  private get pane(): PaneInfo {
    return this.shown.panes[this.paneIndex] ?? this.shown.pane;
  }

  private get isSandwich(): boolean {
    return this.shown.state.view === "sandwich" && this.shown.panes.length > 1;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.workspace.prefetchers.add(this.prefetch);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.workspace.prefetchers.delete(this.prefetch);
    // The window that it leaves may never draw again.
    this.frame = 0;
  }

  zoomBy(factor: number): void {
    clearTimeout(this.restTimer);
    this.camera.range = this.flight?.end ?? this.camera.range;
    this.workspace.update({ zoom: asZoom(this.camera.zoomed(factor)) }, "zoom");
  }

  /** Says whether the view moved. */
  panBy({ x, y }: Point): boolean {
    // A pan in the middle of a zoom would otherwise keep whatever width it had reached.
    if (x !== 0 && this.flight) this.camera.range = this.flight.end;
    const hasScrolled = this.camera.scrollBy(y);
    const range = this.camera.panned(x);
    const hasPanned = x !== 0 && range.from !== this.camera.range.from;
    if (hasPanned) this.moveTo(range);
    else if (hasScrolled) this.cameraMoved();
    return hasPanned || hasScrolled;
  }

  /** Selects a frame, and zooms if it could not otherwise be seen. */
  goTo(target: Target, run?: string, leastPixels?: number): void {
    const range = this.camera.showing(target, leastPixels);
    this.camera.reveal(target.row, 1);
    this.cameraMoved();
    const zoom = range === this.camera.range ? {} : { zoom: asZoom(range) };
    this.workspace.update({ selection: { frame: target.path }, ...zoom }, run);
  }

  protected override render(): TemplateResult {
    const { pane } = this;
    return html`
      <canvas class="minimap" aria-hidden="true" ?hidden=${this.isSandwich || !this.hasMinimap}></canvas>
      <div class="stage">
        <canvas class="main" role="application" tabindex="0" aria-description="The arrow keys walk from box to box, and Enter zooms."
          aria-label=${pane.isTimeline ? `${pane.trace ? "Spans" : "Calls"} on a time axis` : "Flame graph"}
          ${styled({ cursor: this.hovered ? "pointer" : "" })}></canvas>
        <div class="thumb" hidden></div>
        ${this.hovered ? html`<div class="tooltip" role="tooltip">${this.renderTooltip(this.hovered)}</div>` : nothing}
      </div>
    `;
  }

  private renderTooltip({ card, path, marks }: HitTestResult): TemplateResult {
    let hint = path || this.onChoose ? "" : "Double-click to zoom in";
    if (marks & Mark.collapsed) hint = "Click to expand";
    if (marks & Mark.expanded) hint = "Click the triangle to collapse the chain";
    return html`${renderCard(card, this.palette)}${hint ? html`<p class="hint">${hint}</p>` : nothing}`;
  }

  protected override firstUpdated(): void {
    const { camera } = this;
    this.painter = new Painter(this.canvas, camera);
    this.minimap = new Minimap(this.minimapCanvas, camera, (range) => this.moveTo(range));
    listenForGestures(this.canvas, {
      hover: (point) => this.pointAt(point),
      click: (point) => this.clickAt(point),
      doubleClick: (point) => this.zoomInto(point),
      drag: ({ x, y }) => this.panBy({ x: -x, y: -y }),
      zoom: (factor, { x }) => this.onChoose || this.moveTo(camera.zoomed(factor, x)),
      scroll: (step) => this.panBy(step),
    });
    this.canvas.addEventListener("contextmenu", (event) => this.askForMenu(event as PointerEvent));
    let lastY = 0;
    this.thumb.addEventListener("pointerdown", (event) => {
      this.thumb.setPointerCapture(event.pointerId);
      lastY = event.clientY;
    });
    this.thumb.addEventListener("pointermove", ({ pointerId, clientY }) => {
      if (!this.thumb.hasPointerCapture(pointerId)) return;
      const travel = (camera.contentHeight - camera.roomForRows) / (camera.roomForRows - this.thumb.offsetHeight);
      this.panBy({ x: 0, y: (clientY - lastY) * travel });
      lastY = clientY;
    });
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has("shown")) {
      this.follow(changed.get("shown"));
      this.fetched = undefined;
      if (this.prefetched?.state === this.shown.state) this.adopt(this.prefetched);
      this.prefetched = undefined;
    }
    if (changed.get("hasMinimap") !== undefined) this.resized();
    else if (changed.has("shown") || changed.has("palette")) this.fetchAll();
    this.placeTooltip();
    // A new state is painted when its boxes arrive. Painting the old ones first would only delay that.
    if (!changed.has("shown") || this.flight) this.repaintSoon();
  }

  /** Moves the camera to match the new state. */
  private follow(before: RenderedState | undefined): void {
    const { camera } = this;
    const { summary, state } = this.shown;
    const { pane } = this;
    const earlier = before?.panes[this.paneIndex];
    camera.rowCount = pane.rows;
    camera.narrowest = pane.narrowest;
    camera.inset = pane.isTimeline ? AXIS_HEIGHT : 0;
    camera.growsUp = this.isSandwich ? this.paneIndex === 1 : state.orientation === "flame";

    const { from, to, row } = pane.zoom;
    const isOwn = state.zoom !== null && this.ownZooms.delete(state.zoom);
    if (before?.summary !== summary || earlier?.subject !== pane.subject || isOtherTree(before.state, state)) {
      clearTimeout(this.restTimer);
      this.flight = undefined;
      camera.range = { from, to };
      camera.scroll = 0;
      camera.reveal(row, 3);
    } else if (!isOwn && (from !== earlier.zoom.from || to !== earlier.zoom.to || state.zoom !== before.state.zoom)) {
      this.flyTo({ from, to });
      if (state.zoom && "frame" in state.zoom)
        camera.reveal(row, Math.floor(camera.roomForRows / camera.rowHeight / 2));
    }
    // The frames that all of a span's samples share would fill its small pane.
    const { spanProfile } = this.shown;
    if (this.onChoose && spanProfile && spanProfile.span !== before?.spanProfile?.span)
      this.firstRow = spanProfile.trunk - 1;
    this.scrollToFirstRow();
    const selected = pane.selection?.place;
    const hasMoved = state.view !== before?.state.view || selected?.row !== earlier?.selection?.place?.row;
    if (selected && (state.selection !== before?.state.selection || hasMoved)) camera.reveal(selected.row, 0);
  }

  /** Waits for the first layout, since how far the camera can scroll depends on its height. */
  private scrollToFirstRow(): void {
    if (this.firstRow === undefined || this.camera.height === 0) return;
    this.camera.scroll = this.firstRow * this.camera.rowHeight;
    this.firstRow = undefined;
  }

  protected override resized(): void {
    const { camera } = this;
    const row = this.pane.selection?.place?.row;
    const wasInView = row !== undefined && (camera.height === 0 || camera.isInView(row));
    camera.width = this.canvas.clientWidth;
    camera.height = this.canvas.clientHeight;
    this.scrollToFirstRow();
    if (wasInView) camera.reveal(row, 0);
    this.paint();
    // A change often resizes the canvas. Its minimap must not be asked for before its boxes have come.
    void this.prefetching.then(() => this.fetchAll());
  }

  private flyTo(end: Range): void {
    clearTimeout(this.restTimer);
    const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.flight = { start: this.camera.range, end, startedAt: performance.now() - (isInstant ? ZOOM_MS : 0) };
  }

  /** For gestures: moves the camera at once, and updates the view state when the gesture pauses. */
  private moveTo(range: Range): void {
    this.flight = undefined;
    this.camera.range = range;
    this.cameraMoved();
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.ownZooms.add(range);
      this.workspace.update({ zoom: asZoom(range) }, "zoom");
    }, GESTURE_REST_MS);
  }

  private cameraMoved(): void {
    this.repaintSoon();
    void this.fetchPicture();
  }

  private fetchAll(): void {
    // Until the first layout the size is unknown, and asking for it would force that layout into this task.
    if (this.camera.height === 0) return;
    // One after the other, so that the main picture is not kept waiting and no frame has to draw both.
    void this.fetchPicture().then(() => this.window.requestAnimationFrame(() => setTimeout(this.fetchMinimap)));
  }

  private async fetchBoxes(state: ViewState): Promise<FetchedBoxes | undefined> {
    const viewport = this.camera.viewport();
    const picture = await this.workspace.ask("picture", this.paneIndex, viewport);
    return picture && { state, viewport, picture };
  }

  private adopt(boxes: FetchedBoxes): void {
    this.fetched = boxes;
    this.picture = boxes.picture;
  }

  /** Most changes leave the camera where it is, so their viewport is known before the engine has applied them. */
  private readonly prefetch = async (state: ViewState) => {
    if (this.camera.height === 0 || isOtherTree(this.shown.state, state)) return;
    const boxes = this.fetchBoxes(state);
    this.prefetching = boxes;
    this.prefetched = await boxes;
  };

  private readonly fetchPicture = oneAtATime(async () => {
    const { shown, fetched } = this;
    const isCovered = fetched?.state === shown.state && covers(fetched.viewport, this.camera.viewport());
    const boxes = isCovered ? fetched : await this.fetchBoxes(shown.state);
    if (!boxes) return;
    this.adopt(boxes);
    // A file's first picture is drawn at once, because the next animation frame is busy laying out the panels.
    if (this.paintedOf === shown.summary) this.repaintSoon();
    else this.paintFirst(shown.summary);
    void this.fetchHovered();
  });

  private readonly fetchMinimap = oneAtATime(async () => {
    if (this.isSandwich || !this.hasMinimap) return;
    const picture = await this.workspace.ask("picture", this.paneIndex, this.minimap.viewport());
    if (picture) this.minimap.setPicture(picture, this.palette, this.paneEmphasis());
    this.minimap.paint(this.palette);
  });

  private readonly fetchHovered = oneAtATime(async () => {
    const pick = this.pointer && (await this.pickAt(this.pointer));
    this.hovered = this.pointer && pick;
    this.dispatchEvent(new CustomEvent("hover", { detail: this.hovered?.group }));
  });

  private async pickAt({ x, y }: Point): Promise<HitTestResult | undefined> {
    const { camera } = this;
    const row = Math.floor(camera.rowAt(y));
    if (camera.width === 0 || row < 0 || y < camera.inset) return undefined;
    return (await this.workspace.ask("pick", this.paneIndex, camera.viewport(), camera.pictureX(x), row)) ?? undefined;
  }

  private pointAt(point: Point | undefined): void {
    this.pointer = point;
    this.placeTooltip();
    void this.fetchHovered();
  }

  private async clickAt(point: Point): Promise<void> {
    const pick = await this.pickAt(point);
    const isOnTriangle = pick && point.x - Math.max(this.camera.pixelX(pick.from), 0) < TRIANGLE_WIDTH + 4;
    const togglesChain = pick?.path && (pick.marks & Mark.collapsed || (pick.marks & Mark.expanded && isOnTriangle));
    if (togglesChain && pick.path)
      this.workspace.update(
        { ...chainToggled(this.workspace.state, pick.path), selection: { frame: pick.path } },
        clickRun(pick),
      );
    else this.select(pick);
  }

  private select(pick: HitTestResult | undefined): void {
    const path = pick?.path;
    const name = path?.at(-1);
    if (this.onChoose) {
      if (path) this.onChoose(path);
    } else if (!this.isSandwich) {
      this.workspace.update({ selection: path ? { frame: path } : null }, clickRun(pick));
    } else if (name !== undefined) {
      this.workspace.update({ selection: { function: name }, zoom: null }, clickRun(pick));
    }
  }

  private async askForMenu(event: PointerEvent): Promise<void> {
    if (this.shown.pane.trace) return;
    event.preventDefault();
    const { clientX: x, clientY: y, offsetX, offsetY, button, ctrlKey, pointerType } = event;
    // The menu key gives synthetic coordinates, so it keeps the current selection.
    const isPointing = button === 2 || ctrlKey || pointerType === "touch" || pointerType === "pen";
    if (isPointing) this.select(await this.pickAt({ x: offsetX, y: offsetY }));
    await this.workspace.settle();
    this.pointAt(undefined);
    this.dispatchEvent(new CustomEvent("menu", { detail: { x, y } }));
  }

  private async zoomInto(point: Point): Promise<void> {
    const pick = await this.pickAt(point);
    // In a sandwich the first click has already moved to another function.
    if (this.onChoose || (this.isSandwich && pick?.path)) return;
    if (!pick?.path) {
      const zoom = pick ? asZoom(this.camera.zoomed(8, point.x)) : null;
      return this.workspace.update({ zoom }, clickRun(pick));
    }
    this.workspace.update({ zoom: pick.path.length > 0 ? { frame: pick.path } : null }, clickRun(pick));
  }

  private paneEmphasis(): Emphasis {
    const { search, selection, trace } = this.pane;
    const group = trace?.litGroup ?? (this.isSandwich ? undefined : selection?.group);
    return { isSearching: search !== null && !search.fault, group };
  }

  private repaintSoon(): void {
    this.frame ||= this.window.requestAnimationFrame(() => {
      this.frame = 0;
      this.advanceFlight();
      this.paint();
    });
  }

  private advanceFlight(): void {
    if (!this.flight) return;
    const { start, end, startedAt } = this.flight;
    const elapsed = (performance.now() - startedAt) / ZOOM_MS;
    this.camera.range = elapsed < 1 ? between(start, end, 1 - (1 - elapsed) ** 3) : end;
    if (elapsed >= 1) this.flight = undefined;
    this.cameraMoved();
  }

  private paint(): void {
    if (!this.picture || this.camera.width === 0) return;
    const { pane } = this;
    const { state } = this.shown;
    const emphasis = this.paneEmphasis();
    this.painter.paint(this.picture, this.palette, {
      ...emphasis,
      group: this.pointedGroup === NONE ? emphasis.group : (this.pointedGroup ?? emphasis.group),
      zoomRow: state.zoom && "frame" in state.zoom && !pane.isTimeline ? pane.zoom.row : 0,
      selected: pane.selection?.place,
      hovered: this.hovered,
      backgroundFrom: pane.trace?.backgroundFrom,
      linkedGroup: this.hovered ? undefined : this.linkedGroup,
    });
    this.minimap.paint(this.palette);
    this.placeThumb();
  }

  private paintFirst(summary: Summary): void {
    this.paint();
    this.paintedOf = summary;
    this.dispatchEvent(new CustomEvent("painted", { detail: summary }));
  }

  private placeThumb(): void {
    const { contentHeight, roomForRows, scroll, growsUp, inset } = this.camera;
    this.thumb.hidden = contentHeight <= roomForRows;
    const height = Math.max(28, (roomForRows * roomForRows) / contentHeight);
    const progress = scroll / (contentHeight - roomForRows);
    this.thumb.style.height = `${height}px`;
    this.thumb.style.top = `${inset + (growsUp ? 1 - progress : progress) * (roomForRows - height)}px`;
  }

  private placeTooltip(): void {
    const { tooltip, pointer, camera } = this;
    if (!tooltip || !pointer) return;
    const gap = 16;
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    const x = clamp(pointer.x + gap, 0, camera.width - width - 4);
    const y = pointer.y + gap + height > camera.height ? Math.max(pointer.y - gap - height, 0) : pointer.y + gap;
    tooltip.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
