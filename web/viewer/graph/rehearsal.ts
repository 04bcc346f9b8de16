import type { Palette } from "../../colors/palette.ts";
import { NONE } from "../../core/types.ts";
import { Camera } from "./camera.ts";
import { Painter } from "./painter.ts";

const BOXES = 500;
let isRehearsed = false;

/**
 * A page's first painting loads the font and compiles the painter, which can make it a long task. This does that
 * off screen, while the worker reads and the page has nothing else to do.
 */
export function rehearsePainting(palette: Palette): void {
  if (isRehearsed) return;
  isRehearsed = true;
  const name = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index), 0x2026);
  const picture = {
    edges: Float64Array.from({ length: 2 * BOXES }, (_, edge) => (edge % 2) * 0.999),
    rows: new Uint32Array(BOXES),
    parentRows: new Uint32Array(BOXES).fill(NONE),
    groups: new Uint32Array(BOXES),
    marks: new Uint16Array(BOXES),
    colors: Uint8Array.from({ length: BOXES }, (_, box) => box % palette.fills.normal.length),
    captions: [{ box: 0, name, briefName: name, note: "0" }],
    ticks: [],
  };
  const camera = Object.assign(new Camera(), { width: 900, height: 20, rowCount: 1 });
  new Painter(document.createElement("canvas"), camera).paint(picture, palette, { isSearching: false });
}
