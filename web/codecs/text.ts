// The core reads only UTF-8, and validates it itself. Text in another encoding is converted on its way in.
import type { Chunks } from "./chunks.ts";

/** Adds `count` to the file's warning with this code. */
export type Warn = (code: string, message: string, count: number) => void;

/** The UTF-16 encoding that the file's byte-order mark names, if it has one. */
export function utf16EncodingOf([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** Converts UTF-16 to UTF-8, without the byte-order mark. */
export async function* utf16ToUtf8(chunks: Chunks, encoding: string, warn: Warn): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    const invalid = text.split("\ufffd").length - 1;
    if (invalid > 0)
      warn("invalid-utf16", "The file is UTF-16 text with invalid characters, which are shown as \ufffd.", invalid);
    yield encoder.encode(text);
  }
  if (decoder.decode() !== "")
    warn("truncated", "The file is cut short: it ends in the middle of a UTF-16 character.", 1);
}
