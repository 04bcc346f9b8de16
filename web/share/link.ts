// A link that holds a snapshot in its fragment, which a browser sends to no server.
import { gunzipped } from "../codecs/gzip.ts";

/** Chat programs and ticket systems cut much longer links. */
export const LARGEST_LINKED_KB = 32;

/** Undefined if the gzipped snapshot is too large. `page` is the static page's address. */
export function linkTo(page: string, snapshot: Uint8Array, name: string): string | undefined {
  if (snapshot.length > LARGEST_LINKED_KB * 1024) return undefined;
  const data = btoa(String.fromCharCode(...snapshot))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `${page}#${new URLSearchParams({ file: name, data })}`;
}

/** Undefined if the text is not the whole of what `linkTo` wrote. */
export async function snapshotInLink(data: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    const text = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    return await gunzipped(Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}
