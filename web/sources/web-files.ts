import { type Chunks, streamOf } from "../codecs/chunks.ts";
import type { OpenOptions, Source } from "../contract/types.ts";
import { FlameletError, messageOf } from "../engine/errors.ts";
import { FileSet, type Stored } from "../engine/file-set.ts";
import { isKind } from "./kinds.ts";
import { find } from "./sources.ts";
import { WebFolder } from "./web-folders.ts";

/** A host's source, a folder from the user, or what was read before. */
export type WebSource = Source | WebFolder | FileSet;

/** Caches each stream's contents, since it can be read only once and may be passed again when a base is added. */
const drained = new WeakMap<object, File>();

async function* namingErrors(name: string, chunks: Chunks): Chunks {
  try {
    yield* chunks;
  } catch (fault) {
    throw new FlameletError("bad-input", `${name}: The file could not be read (${messageOf(fault)}).`);
  }
}

/** Turns sources into what a worker is handed, which can be read again after a trap. */
export async function filesOf(sources: readonly WebSource[], { signal, onProgress }: OpenOptions): Promise<Stored[]> {
  const files: Stored[] = [];
  for (const source of sources) {
    if (source instanceof WebFolder || source instanceof FileSet) {
      files.push(source instanceof FileSet ? source : await source.files(signal));
      continue;
    }
    const isReusable = typeof source === "string" || isKind(source, "URL");
    const known = isReusable ? undefined : drained.get(source);
    if (known) {
      files.push(known);
      continue;
    }
    const { name, data, size } = await find(source, signal);
    if (data instanceof Blob) {
      files.push(data instanceof File && data.name === name ? data : new File([data], name));
      continue;
    }
    let failure: unknown;
    const chunks = namingErrors(name, data);
    async function* watched(): AsyncIterable<Uint8Array> {
      let arrived = 0;
      try {
        for await (const chunk of chunks) {
          signal?.throwIfAborted();
          arrived += chunk.length;
          onProgress?.({ name, fraction: size ? Math.min(arrived / size, 0.99) : 0 });
          yield typeof chunk === "string" ? new TextEncoder().encode(chunk) : chunk;
        }
      } catch (fault) {
        // Collected by hand, because `new Response(stream).blob()` would hide the cause of an error.
        failure = fault;
      }
    }
    const blob = await new Response(streamOf(watched())).blob().catch((fault) => {
      throw new FlameletError("bad-input", `${name}: The browser could not hold the file (${messageOf(fault)}).`);
    });
    if (failure) throw failure;
    const file = new File([blob], name);
    if (!isReusable) drained.set(source, file);
    files.push(file);
  }
  return files;
}
