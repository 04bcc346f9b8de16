import type { Progress } from "../web/contract/types.ts";

const QUIET_MS = 250;

let shownAt = performance.now();
let isShown = false;

/** Messages quote files and their names, so nothing in them may reach the terminal as a command. */
function printable(text: string): string {
  const spelledOut = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, spelledOut);
}

export function clearProgress(): void {
  if (isShown) process.stderr.write("\r\x1b[K");
  isShown = false;
}

/** One line that is written over, on a terminal only, and not for work that is over in a moment. */
export function showProgress({ name, fraction }: Progress): void {
  const isEnd = isShown && fraction === 1;
  if (!process.stderr.isTTY || (performance.now() - shownAt < QUIET_MS && !isEnd)) return;
  const line =
    fraction === 1
      ? "Working…"
      : `Reading ${fraction > 0 ? `${Math.floor(100 * fraction)}% of ` : ""}${printable(name)}`;
  process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  [shownAt, isShown] = [performance.now(), true];
}

export function complain(message: string): void {
  clearProgress();
  console.error(`flamelet: ${printable(message)}`);
}
