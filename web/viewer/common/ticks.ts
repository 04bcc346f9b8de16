import type { Tick } from "../../core/types.ts";

const CHARACTER_WIDTH = 7;
const PADDING = 10;

/** The ticks whose labels fit, without touching, on an axis this many pixels wide. */
export function ticksThatFit(ticks: readonly Tick[], pixels: number): Tick[] {
  let taken = Number.NEGATIVE_INFINITY;
  return ticks.filter(({ x, label }) => {
    const end = x * pixels + label.length * CHARACTER_WIDTH + PADDING;
    if (x * pixels < taken || end > pixels) return false;
    taken = end;
    return true;
  });
}
