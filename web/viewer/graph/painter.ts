import { fillOf, type Palette, type Tone } from "../../colors/palette.ts";
import { Mark } from "../../core/tables.generated.ts";
import { NONE, type Place, type VisibleBoxes } from "../../core/types.ts";
import { type Camera, clamp } from "./camera.ts";
import { TextFitter } from "./text-fitter.ts";

export interface Emphasis {
  /** Fades all but the hits. */
  isSearching: boolean;
  /** Fades all but this function. */
  group?: number | undefined;
  /** Boxes before this row lead to the zoomed frame, and are drawn paler. */
  zoomRow?: number;
  selected?: Place | undefined;
  hovered?: Place | undefined;
  /** A function that is pointed at in the other pane. */
  linkedGroup?: number | undefined;
  /** Where a trace's root ends, if anything goes on after it. */
  backgroundFrom?: number | null | undefined;
}

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const FONT = "12px Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const PADDING = 5;
const LEAST_CONNECTED_WIDTH = 2;
const ERROR_BADGE = 14;
/** A pause is a notch this high in its lane's bar, so that the lane's name stays legible. */
const PAUSE_HEIGHT = 4;
const SAMPLES_DOT = 9;
export const TRIANGLE_WIDTH = 12;
const DECORATED =
  Mark.kernel | Mark.jit | Mark.negative | Mark.untimed | Mark.error | Mark.skewed | Mark.sampled | Mark.collapsed;

/** Draws a picture through a camera. The picture may be of an earlier viewport: it is simply moved and stretched. */
export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private readonly fitter: TextFitter;
  private ratio = 1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
  ) {
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This browser has no 2D canvas.");
    this.context = context;
    this.fitter = new TextFitter(context);
  }

  /** Sizes the canvas for the screen, clears it, and gives its context, in CSS pixels. */
  begin(): CanvasRenderingContext2D {
    const { canvas, camera, context } = this;
    this.ratio = devicePixelRatio;
    const width = Math.round(camera.width * this.ratio);
    const height = Math.round(camera.height * this.ratio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    context.font = FONT;
    context.textBaseline = "middle";
    return context;
  }

  paint(picture: VisibleBoxes, palette: Palette, emphasis: Emphasis): void {
    const context = this.begin();
    this.paintBackdrop(palette, emphasis);
    this.paintGaps(picture, palette);
    this.paintAxis(picture, palette);
    context.save();
    context.beginPath();
    context.rect(0, this.camera.inset, this.camera.width, this.camera.roomForRows);
    context.clip();
    this.paintBoxes(picture, palette, emphasis);
    this.paintPauses(picture);
    this.paintConnectors(picture, palette);
    this.paintCaptions(picture, palette, emphasis);
    this.paintOverSpans(picture, palette);
    this.outline(emphasis.hovered, palette.outline, 1);
    if (emphasis.linkedGroup !== undefined && emphasis.linkedGroup !== NONE) {
      picture.groups.forEach((group, box) => {
        if (group === emphasis.linkedGroup) this.outlineRect(this.boxRect(picture, box), palette.outline, 1);
      });
    }
    this.outline(emphasis.selected, palette.outline, 2);
    context.restore();
  }

  paintBoxes(picture: VisibleBoxes, palette: Palette, emphasis: Emphasis): void {
    // Changing the fill is the costly part, so boxes are drawn a colour at a time.
    const byFill: Record<Tone, Rect[][]> = { normal: [], pale: [], strong: [], faded: [] };
    const failed: Rect[] = [];
    const decorated: [Rect, number][] = [];
    for (let box = 0; box < picture.rows.length; box++) {
      const rect = this.boxRect(picture, box);
      if (!rect) continue;
      const tone = toneOf(picture, box, emphasis);
      const color = picture.colors[box] ?? 0;
      byFill[tone][color] ??= [];
      addRect(byFill[tone][color], rect);
      const marks = tone === "faded" ? 0 : (picture.marks[box] ?? 0) & DECORATED;
      if (marks & Mark.error) addRect(failed, rect);
      if (marks & ~Mark.error) decorated.push([rect, marks]);
    }
    for (const [tone, byColor] of Object.entries(byFill)) {
      byColor.forEach((rects, color) => {
        this.context.fillStyle = fillOf(palette, color, tone as Tone);
        for (const { x, y, width, height } of rects) this.context.fillRect(x, y, width, height);
      });
    }
    this.context.fillStyle = palette.error;
    for (const { x, y, width, height } of failed) {
      const thickness = Math.min(3, height);
      this.context.fillRect(x, y + height - thickness, width, thickness);
    }
    for (const [rect, marks] of decorated) this.decorate(rect, marks, palette);
  }

  private snap(pixels: number): number {
    return Math.round(pixels * this.ratio) / this.ratio;
  }

  private rectOf(from: number, to: number, row: number, isMerged = false): Rect | undefined {
    const { camera } = this;
    const left = camera.pixelX(from);
    const right = camera.pixelX(to);
    const y = this.snap(camera.rowTop(row));
    if (right < 0 || left > camera.width || y > camera.height || y + camera.rowHeight < 0) return undefined;
    const x = this.snap(clamp(left, 0, camera.width - 1));
    const width = this.snap(Math.min(right, camera.width)) - x;
    const hasGaps = camera.rowHeight > 8;
    return {
      x,
      y,
      width: Math.max(hasGaps && !isMerged && width > 2.5 ? width - 1 : width, 1),
      height: hasGaps ? camera.rowHeight - 1 : Math.max(this.snap(camera.rowTop(row) + camera.rowHeight) - y, 1),
    };
  }

  private boxRect({ edges, rows, marks }: VisibleBoxes, box: number): Rect | undefined {
    const isMerged = ((marks[box] ?? 0) & Mark.merged) !== 0;
    return this.rectOf(edges[2 * box] ?? 0, edges[2 * box + 1] ?? 0, rows[box] ?? 0, isMerged);
  }

  private decorate({ x, y, width, height }: Rect, marks: number, palette: Palette): void {
    const { context } = this;
    if (height < 8) return;
    context.fillStyle = palette.mark;
    if (marks & Mark.kernel) context.fillRect(x, y + height - 2, width, 2);
    // A collapsed chain looks like the top of a pile.
    if (marks & Mark.collapsed) for (const up of [2, 4]) context.clearRect(x, y + height - up, width, 1);
    if (marks & Mark.jit && width > 8) context.fillRect(x + width - 4, y, 4, 4);
    if (marks & Mark.sampled && width > SAMPLES_DOT + 2)
      this.paintDot(x + width - SAMPLES_DOT + 2, y + height / 2, palette.text);
    if (marks & Mark.untimed) context.clearRect(x + 2, y + 2, Math.max(width - 4, 0), height - 4);
    if (marks & Mark.skewed) this.paintWedge(x, y, height, palette.caution);
    if (marks & Mark.negative) {
      for (let at = x; at < x + width; at += 6) {
        context.fillRect(at, y, Math.min(3, x + width - at), 2);
        context.fillRect(at, y + height - 2, Math.min(3, x + width - at), 2);
      }
    }
  }

  private paintDot(x: number, y: number, color: string): void {
    const { context } = this;
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, 2.5, 0, 2 * Math.PI);
    context.fill();
  }

  // Points back in time, from the start of a span that seems to begin before its parent.
  private paintWedge(x: number, y: number, height: number, color: string): void {
    const { context } = this;
    context.fillStyle = color;
    context.beginPath();
    context.moveTo(x, y + height / 2);
    context.lineTo(x + 4, y);
    context.lineTo(x + 4, y + height);
    context.fill();
  }

  private paintBackdrop(palette: Palette, { backgroundFrom }: Emphasis): void {
    if (backgroundFrom === null || backgroundFrom === undefined) return;
    const { camera, context } = this;
    const x = this.snap(clamp(camera.pixelX(backgroundFrom), 0, camera.width));
    context.fillStyle = palette.backdrop;
    context.fillRect(x, 0, camera.width - x, camera.height);
    context.fillStyle = palette.fadedText;
    const label = "background";
    if (x + this.fitter.width(label) + 2 * PADDING < camera.width)
      context.fillText(label, x + PADDING, camera.growsUp ? camera.inset + 12 : camera.height - 12);
  }

  private paintOverSpans({ critical = [], events = [] }: VisibleBoxes, palette: Palette): void {
    const { camera, context } = this;
    context.fillStyle = palette.outline;
    for (const { from, to, row } of critical) {
      const rect = this.rectOf(from, to, row, true);
      if (rect) context.fillRect(rect.x, rect.y, rect.width, 3);
    }
    context.fillStyle = palette.text;
    context.beginPath();
    for (const { from, row } of events) {
      const x = camera.pixelX(from);
      const y = camera.rowTop(row) + camera.rowHeight - 1;
      context.moveTo(x - 3.5, y);
      context.lineTo(x, y - 5);
      context.lineTo(x + 3.5, y);
    }
    context.fill();
  }

  // A span that had to move down past its siblings is joined to its parent, across those between.
  private paintConnectors({ edges, rows, parentRows }: VisibleBoxes, palette: Palette): void {
    const { camera, context } = this;
    const edge = (row: number, isTop: boolean) =>
      clamp(camera.rowTop(row) + (isTop ? 0 : camera.rowHeight - 1), 0, camera.height);
    context.fillStyle = palette.connector;
    parentRows.forEach((parentRow, box) => {
      if (parentRow === NONE) return;
      const width = camera.pixelX(edges[2 * box + 1] ?? 0) - camera.pixelX(edges[2 * box] ?? 0);
      if (width < LEAST_CONNECTED_WIDTH) return;
      const y = edge(rows[box] ?? 0, !camera.growsUp);
      context.fillRect(this.snap(camera.pixelX(edges[2 * box] ?? 0)), y, 1, edge(parentRow, camera.growsUp) - y);
    });
  }

  private paintCaptions(picture: VisibleBoxes, palette: Palette, emphasis: Emphasis): void {
    const { context, fitter } = this;
    for (const { box, name, briefName, note } of picture.captions) {
      const rect = this.boxRect(picture, box);
      if (!rect) continue;
      const isFaded = toneOf(picture, box, emphasis) === "faded";
      const y = rect.y + rect.height / 2 + 0.5;
      const badge = this.paintBadge(rect, picture.marks[box] ?? 0, isFaded, palette);
      const dot = (picture.marks[box] ?? 0) & Mark.sampled ? SAMPLES_DOT : 0;
      const room = rect.width - 2 * PADDING - badge - dot;
      const text = fitter.fit([name, briefName], room);
      context.fillStyle = isFaded ? palette.fadedText : palette.text;
      context.fillText(text, rect.x + PADDING + badge, y);
      const noteWidth = fitter.width(note);
      if (fitter.width(text) + noteWidth + 4 * PADDING > room) continue;
      context.fillStyle = isFaded ? palette.fadedText : palette.softText;
      context.fillText(note, rect.x + rect.width - PADDING - dot - noteWidth, y);
    }
  }

  /** Returns the width that it takes from the start of the caption. */
  private paintBadge(rect: Rect, marks: number, isFaded: boolean, palette: Palette): number {
    if (marks & Mark.error) {
      this.paintErrorBadge(rect, isFaded ? palette.fadedText : palette.error);
      return ERROR_BADGE;
    }
    if (!(marks & (Mark.collapsed | Mark.expanded))) return 0;
    const { context } = this;
    const [x, y] = [rect.x + PADDING + 4, rect.y + rect.height / 2];
    const corners = [
      [-2, -4],
      [3, 0],
      [-2, 4],
    ] as const;
    context.fillStyle = isFaded ? palette.fadedText : palette.text;
    context.beginPath();
    for (const [along, across] of corners)
      marks & Mark.collapsed ? context.lineTo(x + along, y + across) : context.lineTo(x + across, y + along);
    context.fill();
    return TRIANGLE_WIDTH;
  }

  private paintPauses({ pauses = [] }: VisibleBoxes): void {
    for (const { from, to, row } of pauses) {
      const rect = this.rectOf(from, to, row, true);
      if (rect) this.context.clearRect(rect.x, rect.y + rect.height - PAUSE_HEIGHT, rect.width, PAUSE_HEIGHT);
    }
  }

  // A band is too narrow for its length to be written across it, so that goes along it.
  private paintGaps({ gaps = [] }: VisibleBoxes, palette: Palette): void {
    const { camera, context } = this;
    for (const { from, to, label } of gaps) {
      const [left, right] = [from, to].map((x) => clamp(camera.pixelX(x), 0, camera.width)) as [number, number];
      context.fillStyle = palette.gap;
      context.fillRect(left, camera.inset, right - left, camera.roomForRows);
      if (right - left < 9) continue;
      context.save();
      context.translate((left + right) / 2, camera.height - 28);
      context.rotate(-Math.PI / 2);
      context.fillStyle = palette.fadedText;
      context.fillText(`${label} gap`, 0, 0);
      context.restore();
    }
  }

  private paintErrorBadge({ x, y, height }: Rect, color: string): void {
    this.context.fillStyle = color;
    this.context.fillRect(x, y, ERROR_BADGE, height);
    this.context.fillStyle = "#fff";
    this.context.fillRect(x + 6, y + 4, 2, 7);
    this.context.fillRect(x + 6, y + 13, 2, 2);
  }

  private paintAxis({ ticks }: VisibleBoxes, palette: Palette): void {
    const { camera, context } = this;
    let taken = Number.NEGATIVE_INFINITY;
    for (const { x, label } of ticks) {
      const pixel = this.snap(camera.pixelX(x));
      const end = pixel + PADDING + this.fitter.width(label);
      context.fillStyle = palette.grid;
      context.fillRect(pixel, 0, 1, camera.height);
      if (pixel < taken || end > camera.width) continue;
      context.fillStyle = palette.fadedText;
      context.fillText(label, pixel + PADDING, camera.inset / 2);
      taken = end;
    }
  }

  private outline(place: Place | undefined, color: string, thickness: number): void {
    this.outlineRect(place && this.rectOf(place.from, place.to, place.row), color, thickness);
  }

  private outlineRect(rect: Rect | undefined, color: string, thickness: number): void {
    if (!rect) return;
    this.context.strokeStyle = color;
    this.context.lineWidth = thickness;
    this.context.strokeRect(
      rect.x + thickness / 2,
      rect.y + thickness / 2,
      Math.max(rect.width - thickness, 0),
      rect.height - thickness,
    );
  }
}

/** Narrow boxes that touch are filled as one. */
function addRect(rects: Rect[], rect: Rect): void {
  const last = rects.at(-1);
  if (last?.y === rect.y && rect.x >= last.x && rect.x <= last.x + last.width)
    last.width = Math.max(last.width, rect.x + rect.width - last.x);
  else rects.push({ ...rect });
}

function toneOf(picture: VisibleBoxes, box: number, { isSearching, group, zoomRow = 0 }: Emphasis): Tone {
  const marks = picture.marks[box] ?? 0;
  if (group !== undefined) return picture.groups[box] === group ? "strong" : "faded";
  if (isSearching) return marks & Mark.hit ? "strong" : "faded";
  return marks & Mark.inlined || (picture.rows[box] ?? 0) < zoomRow ? "pale" : "normal";
}
