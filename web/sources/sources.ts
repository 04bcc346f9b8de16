import { type Chunks, chunksOf, type Input } from "../codecs/chunks.ts";
import type { Source, Sources } from "../contract/types.ts";
import { FlameletError, messageOf } from "../engine/errors.ts";
import { isKind } from "./kinds.ts";

/** A source that is ready to be read. Unless it is a Blob, it can be read only once. */
export interface Found extends Pick<Input, "slice" | "handle"> {
  name: string;
  data: Blob | Chunks;
  size?: number;
}

export function listOf(sources: Sources | null | undefined): readonly Source[] {
  if (sources === null || sources === undefined || sources === "") return [];
  return Array.isArray(sources) ? sources : [sources as Source];
}

/** The URL or path that a source is, if it is one. */
export function placeOf(source: Source): string | URL | undefined {
  if (isKind(source, "URL")) return source;
  return typeof source === "string" && !/[\r\n]|^\s*[[{]/.test(source) ? source : undefined;
}

function nameIn(url: string): string {
  const last = /^https?:/.test(url) ? (new URL(url).pathname.split("/").at(-1) ?? "") : "";
  try {
    return decodeURIComponent(last) || "data";
  } catch {
    return last;
  }
}

async function fetched(url: string | URL, signal: AbortSignal | undefined): Promise<Response> {
  try {
    return await fetch(url, { signal });
  } catch (fault) {
    // A browser reports a CORS refusal and an unreachable server in the same way.
    const page = globalThis.location?.href;
    const isForeign = page !== undefined && URL.canParse(url, page) && new URL(url, page).origin !== location.origin;
    const cause = isForeign
      ? "Either it cannot be reached, or its server does not let other sites read it (CORS): it must send the header Access-Control-Allow-Origin. You can also download the file and drop it here."
      : `(${messageOf(fault)})`;
    throw new FlameletError("bad-input", `${url} could not be fetched. ${cause}`);
  }
}

function fromResponse({ ok, status, statusText, url, body, headers }: Response): Found {
  if (!ok)
    throw new FlameletError(
      "bad-input",
      `${url} could not be fetched: the server answered ${`${status} ${statusText}`.trim()}.`,
    );
  return {
    name: nameIn(url),
    data: body ? chunksOf(body) : new Blob(),
    size: Number(headers.get("content-length")) || undefined,
  };
}

export async function find(source: Source, signal?: AbortSignal): Promise<Found> {
  const place = placeOf(source);
  if (place !== undefined) return fromResponse(await fetched(place, signal));
  if (isKind(source, "Response")) return fromResponse(source);
  // Another frame's Blob is wrapped in one of ours, which copies nothing.
  const ownBlob = (blob: Blob) => (blob instanceof Blob ? blob : new Blob([blob]));
  if (isKind(source, "File")) return { name: source.name, data: ownBlob(source) };
  if (isKind(source, "Blob")) return { name: "data", data: ownBlob(source) };
  // A Blob copies the bytes, so the caller's later changes have no effect.
  if (typeof source === "string" || isKind(source, "ArrayBuffer") || ArrayBuffer.isView(source))
    return { name: "data", data: new Blob([source as BlobPart]) };
  if (isKind(source, "ReadableStream")) return { name: "stream", data: chunksOf(source) };
  if (typeof source === "object" && source !== null) {
    if (Symbol.asyncIterator in source) return { name: "stream", data: source };
    if ("data" in source) {
      const found = await find(typeof source.data === "string" ? new Blob([source.data]) : source.data, signal);
      return { ...found, name: source.name ?? found.name };
    }
  }
  throw new FlameletError("bad-request", "A source is a URL, a File, a Blob, bytes, text or a stream.");
}
