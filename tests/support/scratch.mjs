import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

/** Gives paths in a new folder outside the checkout, which goes when the file's tests are done. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "flamelet-")));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return (...names) => join(folder, ...names);
}

/** Each would do harm somewhere if it were not kept as text. */
export const hostileNames = [
  "</script><script>window.pwned=1</script>",
  "<img src=x onerror=window.pwned=1>",
  "=cmd|' /C calc'!A0",
  "<!--<script>",
  "]]>&amp\u001b[2J",
];
export const hostileStacks = hostileNames.map((name, index) => `main;${name} ${10 - index}\n`).join("");

/** More than fits in 25 MB of memory. */
export const distinctStacks = () =>
  Array.from({ length: 400_000 }, (_, line) => `main;a function with a long name, number ${line}; 1\n`).join("");

/** Folded stacks of about this many megabytes. `main;early` has the first half of the lines, and `main;late` the rest. */
export function largeFolded(megabytes) {
  const block = (phase) =>
    Array.from(
      { length: 1000 },
      (_, line) => `main;${phase};${String(line % 10).repeat(996 - phase.length - 5)} 1\n`,
    ).join("");
  return block("early").repeat(megabytes / 2) + block("late").repeat(megabytes / 2);
}
