import type { Place, Range, Viewport } from "../../core/types.ts";

export const WHOLE: Range = { from: 0, to: 1 };

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** True if the boxes of one viewport include all those of the other. */
export function covers(one: Viewport, other: Viewport): boolean {
  const sameKeys = ["from", "to", "pixels", "firstRow", "rowStep"] as const;
  return one.rows >= other.rows && sameKeys.every((key) => one[key] === other[key]);
}

/** Maps between the picture's own coordinates and the pixels of a canvas. */
export class Camera {
  width = 0;
  height = 0;
  rowHeight = 20;
  /** Room kept at the top, for a time axis. */
  inset = 0;
  growsUp = false;
  rowCount = 0;
  narrowest = 1e-9;
  range = WHOLE;
  private scrolled = 0;

  get span(): number {
    return this.range.to - this.range.from;
  }

  get roomForRows(): number {
    return this.height - this.inset;
  }

  get contentHeight(): number {
    return this.rowCount * this.rowHeight;
  }

  /** In pixels, away from the root. */
  get scroll(): number {
    return clamp(this.scrolled, 0, Math.max(0, this.contentHeight - this.roomForRows));
  }

  set scroll(pixels: number) {
    this.scrolled = pixels;
    this.scrolled = this.scroll;
  }

  /** Positive moves the view down the screen. Says whether it moved. */
  scrollBy(pixels: number): boolean {
    const before = this.scroll;
    this.scroll = before + (this.growsUp ? -pixels : pixels);
    return this.scroll !== before;
  }

  pixelX(x: number): number {
    return ((x - this.range.from) / this.span) * this.width;
  }

  pictureX(pixel: number): number {
    return this.range.from + (pixel / this.width) * this.span;
  }

  rowTop(row: number): number {
    const offset = row * this.rowHeight - this.scroll;
    return this.growsUp ? this.height - offset - this.rowHeight : this.inset + offset;
  }

  /** In rows, with the fraction. */
  rowAt(pixel: number): number {
    return ((this.growsUp ? this.height - pixel : pixel - this.inset) + this.scroll) / this.rowHeight;
  }

  /** Includes spare rows, so that scrolling has something to show before the engine answers. */
  viewport(): Viewport {
    const spareRows = 6;
    const firstRow = Math.max(0, Math.floor(this.scroll / this.rowHeight) - spareRows);
    const rows = Math.ceil(this.roomForRows / this.rowHeight) + 2 * spareRows;
    return { ...this.range, pixels: Math.max(this.width, 1), firstRow, rows, rowStep: 1 };
  }

  /** The range of this width that has `x` at a given share of the way across, kept inside the picture. */
  rangeAround(x: number, wantedSpan: number, share = 0.5): Range {
    // Zooming in and out again must end at the whole, not a rounding error short of it.
    if (wantedSpan > 1 - 1e-9) return WHOLE;
    const span = Math.max(wantedSpan, this.narrowest);
    const from = clamp(x - span * share, 0, 1 - span);
    return { from, to: Math.min(from + span, 1) };
  }

  /** A factor above 1 zooms in. What is under the pixel stays there. */
  zoomed(factor: number, pixel = this.width / 2): Range {
    return this.rangeAround(this.pictureX(pixel), this.span / factor, pixel / this.width);
  }

  panned(pixels: number): Range {
    return this.rangeAround(this.pictureX(pixels), this.span, 0);
  }

  /** The present range if the place can be seen in it, else one that shows it. */
  showing({ from, to }: Place, leastPixels = 24): Range {
    const width = to - from;
    if (width > 0 && (width / this.span) * this.width < leastPixels)
      return this.rangeAround(from + width / 2, width * 8);
    const isInView = to > this.range.from && from < this.range.to;
    return isInView ? this.range : this.rangeAround(from + width / 2, Math.max(this.span, width));
  }

  isInView(row: number): boolean {
    return this.rowTop(row) >= this.inset && this.rowTop(row) + this.rowHeight <= this.height;
  }

  /** Scrolls as little as it takes to show a row and some rows beyond it. Not before the first layout. */
  reveal(row: number, rowsBeyond: number): void {
    if (this.height === 0) return;
    const least = (row + 1 + rowsBeyond) * this.rowHeight - this.roomForRows;
    this.scroll = Math.min(Math.max(this.scroll, least), row * this.rowHeight);
  }
}

/** A step of a zoom, whose width changes by a constant factor so that deep zooms look as smooth as shallow ones. */
export function between(start: Range, end: Range, progress: number): Range {
  const startSpan = start.to - start.from;
  const endSpan = end.to - end.from;
  const span = startSpan * (endSpan / startSpan) ** progress;
  const travelled = Math.abs(endSpan / startSpan - 1) < 1e-6 ? progress : (span - startSpan) / (endSpan - startSpan);
  const from = start.from + (end.from - start.from) * travelled;
  return { from, to: from + span };
}
