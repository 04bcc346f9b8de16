import { fromBase91 } from "../codecs/base91.ts";

/** In a report: the bytes of one of its elements. */
export function embeddedBytes(id: string): Uint8Array<ArrayBuffer> {
  return fromBase91(document.getElementById(id)?.textContent ?? "");
}

/** The element that runs a report's viewer. The loader lends it its decoder, so that a report holds only one. */
export interface ReportScript extends HTMLScriptElement {
  unpacked(id: string): Promise<ArrayBuffer>;
}
