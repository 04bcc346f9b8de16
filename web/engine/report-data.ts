// Finds the snapshot in a report, which is read as text and never as a page.
import { Base91Decoder } from "./base91.ts";
import type { Chunks } from "./chunks.ts";
import { FlameletError } from "./errors.ts";

/** Every version's reports have these, in this order; docs/snapshots.md has the rest. */
export const GENERATOR = "Flamelet report";
export const DATA_ID = "flamelet-data";
export const REPORT_HEAD_SIZE = 1024;

const OPENING = new RegExp(`<script[^<>]{0,200}\\sid=["']?${DATA_ID}[^<>]{0,200}>`);
const LESS_THAN = 0x3c;

// One character a byte, whatever the bytes are.
const asText = (bytes: Uint8Array) => new TextDecoder("latin1").decode(bytes);

export function isReport(head: Uint8Array): boolean {
  const text = asText(head).replaceAll("\0", "");
  return /^.{0,3}\s*<!doctype html/is.test(text) && text.includes(`content="${GENERATOR}"`);
}

export async function* snapshotIn(report: Chunks): Chunks {
  const decoder = new Base91Decoder();
  let before: string | undefined = "";
  let isWide: boolean | undefined;
  for await (let chunk of report) {
    // All that matters is ASCII, so without its zeros UTF-16 reads the same.
    isWide ??= chunk.subarray(0, 8).includes(0);
    if (isWide) chunk = chunk.filter(Boolean);
    if (before !== undefined) {
      const text: string = before + asText(chunk);
      const opening = OPENING.exec(text);
      before = opening ? undefined : text.slice(-500);
      if (!opening) continue;
      chunk = chunk.subarray(chunk.length - (text.length - opening.index - opening[0].length));
    }
    const end = chunk.indexOf(LESS_THAN);
    const bytes = decoder.decode(end < 0 ? chunk : chunk.subarray(0, end), end >= 0);
    if (bytes.length > 0) yield bytes;
    if (end >= 0) return;
  }
  throw new FlameletError("bad-input", "This is a Flamelet report, but it is cut short: its data is not all there.");
}
