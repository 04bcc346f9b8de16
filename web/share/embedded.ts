import { fromBase91 } from "../codecs/base91.ts";

/** In a report: the bytes of one of its elements. */
export function embeddedBytes(id: string): Uint8Array<ArrayBuffer> {
  return fromBase91(document.getElementById(id)?.textContent ?? "");
}
