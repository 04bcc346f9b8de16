import type { Progress } from "../web/contract/types.ts";

const QUIET_MS = 250;

let shownAt = Date.now();
let isShown = false;

/** Escapes control characters, because messages quote text from files. */
function printable(text: string): string {
  const spelledOut = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, spelledOut);
}

export function clearProgress(): void {
  if (isShown) process.stderr.write("\r\x1b[K");
  isShown = false;
}

/** Rewrites one line on a terminal. Quick work shows no progress. */
export function showProgress({ name, fraction }: Progress): void {
  const isEnd = isShown && fraction === 1;
  if ((Date.now() - shownAt < QUIET_MS && !isEnd) || !process.stderr.isTTY) return;
  const line =
    fraction === 1
      ? "Working…"
      : `Reading ${fraction > 0 ? `${Math.floor(100 * fraction)}% of ` : ""}${printable(name)}`;
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  [shownAt, isShown] = [Date.now(), true];
}

export function complain(message: string): void {
  clearProgress();
  console.error(`flamelet: ${printable(message)}`);
}
