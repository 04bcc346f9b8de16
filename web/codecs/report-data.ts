// Extracts the snapshot from a report. The HTML is only scanned as text, so nothing in it runs.
import { Base91Decoder } from "./base91.ts";
import { type Chunks, InputError } from "./chunks.ts";

/** Reports of every version have these two markers, in this order. See docs/snapshots.md. */
export const GENERATOR = "Flamelet report";
export const DATA_ID = "flamelet-data";
export const REPORT_HEAD_SIZE = 1024;

const OPENING_TAG = new RegExp(`<script[^<>]{0,200}\\sid=["']?${DATA_ID}[^<>]{0,200}>`);
const LESS_THAN = 0x3c;

/** Gives one character for each byte, so that an offset in the text is an offset in the bytes. */
const asText = (bytes: Uint8Array) => new TextDecoder("latin1").decode(bytes);

export function isReport(head: Uint8Array): boolean {
  const text = asText(head);
  return /^.{0,3}\s*<!doctype html/is.test(text) && text.includes(`content="${GENERATOR}"`);
}

export async function* snapshotIn(report: Chunks): Chunks {
  const decoder = new Base91Decoder();
  // Until the opening tag is found: the end of the text so far, in case the tag spans two chunks.
  let before: string | undefined = "";
  for await (let chunk of report) {
    if (before !== undefined) {
      const text: string = before + asText(chunk);
      const opening = OPENING_TAG.exec(text);
      before = opening ? undefined : text.slice(-500);
      if (!opening) continue;
      chunk = chunk.subarray(chunk.length - (text.length - opening.index - opening[0].length));
    }
    const end = chunk.indexOf(LESS_THAN);
    const bytes = decoder.decode(end < 0 ? chunk : chunk.subarray(0, end), end >= 0);
    if (bytes.length > 0) yield bytes;
    if (end >= 0) return;
  }
  throw new InputError("This is a Flamelet report, but it is cut short before the end of its data.");
}
